"""The site-wide socket. It makes a player present, and carries their notices."""

from typing import Any, Literal

import msgspec

from accounts.refusals import RefusalError
from games.live import groups
from games.live.sockets import CLOSE_SIGNED_OUT, PlayerSocket, in_thread
from games.refusals import Reason
from matchmaking.notices import notices_for


class Ping(msgspec.Struct):
    type: Literal["ping"]


class SiteConsumer(PlayerSocket):
    async def connect(self) -> None:
        self.player = await in_thread(self.identify)
        if self.player.user_id:
            await self.join(groups.user(self.player.user_id))
        await self.accept()
        await self._send_notices()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            msgspec.json.decode(text_data or "", type=Ping)
        except (msgspec.DecodeError, RecursionError):
            await self.send_refusal(RefusalError(Reason.MALFORMED))
        else:
            await self.send_message("pong")
            await self._send_notices()

    async def notices_changed(self, event: dict[str, Any]) -> None:
        await self.send_message("changed")
        await self._send_notices()

    async def _send_notices(self) -> None:
        if state := await in_thread(self._read):
            await self.send_message("state", state=state)
        else:
            await self.close(CLOSE_SIGNED_OUT)

    def _read(self) -> dict[str, Any] | None:
        user_id = self.player.user_id
        return notices_for(user_id) if user_id and self.identify() == self.player else None
