"""A game's socket: commands in, whole states out."""

import time
from functools import partial
from typing import Any

from accounts.limits import Limit
from accounts.refusals import RefusalError
from games.levels import Level
from games.live import commands, groups, roll_call
from games.live.sockets import CLOSE_NOT_FOUND, CLOSE_SIGNED_OUT, PlayerSocket
from games.live.threads import in_writing_thread
from games.models import Game
from games.refusals import Reason
from games.services import absence, thinking
from games.snapshots import Snapshot, snapshot_for
from games.table import Table
from games.timings import Timing

IN_FLIGHT_SECONDS = 0.5


class GameConsumer(PlayerSocket):
    kind = "game"

    async def connect(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.sides: list[str] = []
        self.version = 0
        self.level: str | None = None
        # Joined before the first read, so that hardly any change is left for a ping to find.
        await self.join(groups.game(self.game_id))
        if self.player.user_id:
            await self.join(groups.seat(self.game_id, self.player.user_id))
        await self.accept()
        await self.send_state(await self.query(self._arrive))

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            await super().dispatch(message)
        except Game.DoesNotExist:
            await self.close(CLOSE_NOT_FOUND)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = commands.parse(text_data or "")
            if isinstance(message, commands.Ping):
                await self.send_message("pong")
                roll_call.report(self.channel_name, self.game_id, message.version)
            else:
                await self._obey(message)
        except RefusalError as refusal:
            await self.send_refusal(refusal, state=await self.query(self._read))
            if refusal.reason == Reason.SIGNED_OUT:
                await self.close(CLOSE_SIGNED_OUT)

    async def game_missed(self, event: dict[str, Any]) -> None:
        # Otherwise the ping has merely crossed the state that it lacks.
        if event["version"] != self.version or event["asked_at"] > self.sent_at + IN_FLIGHT_SECONDS:
            await self.send_state(await self.query(self._read))

    async def game_changed(self, event: dict[str, Any]) -> None:
        state = event["state"]
        if state["version"] > self.version:
            if self.sides and state["swapped"]:
                self.sides = [
                    s for s, user in event["users"].items() if user == self.player.user_id
                ]
            await self.send_state(state | {"you": self.sides})

    async def send_state(self, state: Snapshot) -> None:
        self.version, self.sides, self.level = state["version"], state["you"], state["level"]
        self.sent_at = time.monotonic()
        await self.send_message("state", state=state)

    async def _obey(self, message: commands.Message) -> None:
        began = time.perf_counter()
        # The sender is answered directly as well as by the push, which needs Redis.
        await self.send_state(
            await self.query(partial(self._carry_out, message), in_writing_thread)
        )
        if isinstance(message, commands.Move):
            Timing.MOVE.observe(time.perf_counter() - began)

    def _arrive(self) -> Snapshot:
        table = Table.read(self.game_id)
        if any(table.seats[side].away_since for side in table.sides_of(self.player)):
            table = absence.mark(self.game_id, self.player, present=True)
        return snapshot_for(table, self.player)

    def _carry_out(self, message: commands.Message) -> Snapshot:
        if self.visitor.has_signed_out():
            raise RefusalError(Reason.SIGNED_OUT)
        if self.sides:
            self._count(message)
        return snapshot_for(commands.carry_out(message, self.game_id, self.player), self.player)

    def _count(self, message: commands.Message) -> None:
        against_advanced = isinstance(message, commands.Move) and self.level == Level.ADVANCED
        if against_advanced or isinstance(message, commands.Hint):
            thinking.refuse_more(self.player)
            Limit.ADVANCED_TURNS.spend(self.visitor.request)
        elif isinstance(message, commands.Rematch):
            Limit.NEW_GAMES.spend(self.visitor.request)

    def _read(self) -> Snapshot:
        return snapshot_for(Table.read(self.game_id), self.player)
