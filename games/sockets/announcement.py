"""The topic `announcement`, which every tab that has a socket follows. It never queries."""

from games.services import announcements
from infra.realtime import groups
from infra.realtime.topics import Topic

_GROUP = "announcement"


class AnnouncementTopic(Topic):
    async def open(self) -> None:
        await self.join(_GROUP)
        await self.refresh()

    async def refresh(self) -> None:
        await self.send_state(announcements.shown().for_page(self.language))


def tell_followers() -> None:
    """Those in this process. Every other one finds the change as it stamps."""
    groups.layer().group_send_here(_GROUP, {"type": "announcement.changed"})
