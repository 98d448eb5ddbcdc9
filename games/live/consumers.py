"""A game's socket: commands in, whole states out."""

from typing import Any

from accounts.refusals import RefusalError
from games.live import commands, groups
from games.live.sockets import CLOSE_NOT_FOUND, CLOSE_SIGNED_OUT, PlayerSocket, in_thread
from games.models import Game
from games.refusals import Reason
from games.services import absence
from games.snapshots import Snapshot, snapshot_for
from games.table import Table


class GameConsumer(PlayerSocket):
    async def connect(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.player = await in_thread(self.identify)
        self.sides: list[str] = []
        self.version = 0
        # Joined before the first read, so that no change falls between the two.
        await self.join(groups.game(self.game_id))
        if self.player.user_id:
            await self.join(groups.seat(self.game_id, self.player.user_id))
        await self.accept()
        try:
            await self.send_state(await in_thread(self._arrive))
        except Game.DoesNotExist:
            await self.close(CLOSE_NOT_FOUND)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self._answer(text_data or "")
        except Game.DoesNotExist:
            await self.close(CLOSE_NOT_FOUND)

    async def game_changed(self, event: dict[str, Any]) -> None:
        state = event["state"]
        if state["version"] > self.version:
            if self.sides and state["swapped"]:
                self.sides = [
                    s for s, user in event["users"].items() if user == self.player.user_id
                ]
            await self.send_state(state | {"you": self.sides})

    async def send_state(self, state: Snapshot) -> None:
        self.version, self.sides = state["version"], state["you"]
        await self.send_message("state", state=state)

    async def _answer(self, frame: str) -> None:
        try:
            message = commands.parse(frame)
            if not isinstance(message, commands.Ping):
                await self.send_state(await in_thread(self._carry_out, message))
                return
        except RefusalError as refusal:
            await self.send_refusal(refusal, state=await in_thread(self._read))
            if refusal.reason == Reason.SIGNED_OUT:
                await self.close(CLOSE_SIGNED_OUT)
            return
        await self.send_message("pong")
        if missed := await in_thread(self._read_if_not, message.version):
            await self.send_state(missed)

    def _arrive(self) -> Snapshot:
        table = Table.read(self.game_id)
        if any(table.seats[side].away_since for side in table.sides_of(self.player)):
            table = absence.mark(self.game_id, self.player, present=True)
        return snapshot_for(table, self.player)

    def _carry_out(self, message: commands.Message) -> Snapshot:
        if self.identify() != self.player:
            raise RefusalError(Reason.SIGNED_OUT)
        return snapshot_for(commands.carry_out(message, self.game_id, self.player), self.player)

    def _read(self) -> Snapshot:
        return snapshot_for(Table.read(self.game_id), self.player)

    def _read_if_not(self, version: int) -> Snapshot | None:
        current = Game.objects.values_list("version", flat=True).get(pk=self.game_id)
        return None if current == version else self._read()
