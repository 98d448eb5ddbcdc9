"""Who gets Blue, when neither player has chosen a colour."""

import secrets

from accounts.advantage import blue_lead
from games.services import advantage
from matchmaking.queue import aborts


def blue_and_red(
    one: int, other: int, *, rated: bool = True, swap_rule: bool = False
) -> tuple[int, int]:
    """Blue goes to whoever owes no Red, and then to whoever has had it less lately."""

    def claim(user_id: int) -> tuple[int, ...]:
        had_blue = advantage.had_blue(user_id, rated=rated, swap_rule=swap_rule)
        surplus = had_blue.count(True) - had_blue.count(False)
        return aborts.owes_red(user_id), blue_lead(had_blue), surplus, secrets.randbits(16)

    blue, red = sorted([one, other], key=claim)
    return blue, red
