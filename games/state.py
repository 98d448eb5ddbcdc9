"""The fields of a game's state, as sockets, pages and the API give it.

The descriptions are the text of the API's reference. After a change, write the scripts' types
again with `python -m tests.tools.state_types`.
"""

from typing import Literal

from typing_extensions import TypedDict  # Before Python 3.12, pydantic cannot read typing's.

Side = Literal["blue", "red"]


class Seat(TypedDict):
    """Whoever plays one side of a game."""

    name: str | None
    """Null for a guest, the CPU, or a deleted or deactivated account."""
    cpu: bool
    """Whether the site's own CPU plays this side."""
    bot: bool
    """Whether a bot account plays this side."""
    rating: int | None
    """In online games. Once the game is over, it is the one of that time, before any change."""
    provisional: bool
    """Whether the rating is still unsure."""
    rating_change: int | None
    """Once a rated game is over."""
    provisional_after: bool | None
    """Once a rated game is over, whether the changed rating is still unsure."""
    score: float
    """Points in this run of rematches, this game included."""
    claimable_in: int | None
    """Null while the player is connected. Otherwise the milliseconds of their own turn until the
    win can be claimed against them."""
    holiday_until: str | None
    """In an unfinished slow game, the end of the player's holiday, in ISO 8601 and UTC. Their time
    stands still until then, and `deadline` allows for that."""
    wants_rematch: bool
    """Whether their offer stands."""
    greetings: list[str]
    """The codes of those that they have sent in this game, the latest last. Muting removes
    none."""
    greeted_at: int | None
    """How many stones stood when they sent the latest."""
    can_propose: list[str]
    """Which of `takeback` and `draw` they may propose now."""
    used_engine: bool
    """In a casual game between people, whether they have had the site's engine look at it."""


class Seats(TypedDict):
    blue: Seat
    red: Seat


class Clock(TypedDict):
    pace: str
    """Such as `3+5`: minutes each, and seconds added by a move."""
    blue: int
    """Milliseconds left when the state was made."""
    red: int
    """Milliseconds left when the state was made."""
    running: bool
    """Whether the mover's time is counting down."""
    first_move: int | None
    """Milliseconds left for a side's first move, until both have moved."""


class Proposal(TypedDict):
    """A takeback or a draw that one player has asked the other for."""

    kind: str
    """`takeback` or `draw`."""
    by: Side
    """The side that asked."""
    status: str
    """`open`, or else `accepted` or `declined`, which it stays until that side moves."""


class Hints(TypedDict):
    left: int
    """How many more the player may ask for."""
    awaited: bool
    """Whether the engine is looking for one."""
    cell: str | None
    """The hint for this position."""
    reason: str | None
    """`four`, `chain`, `win`, `only_defence`, `draw` or `lost`, which are proved, or `balanced`,
    `swap` or `estimate`."""


class Game(TypedDict):
    """A game's whole state, which is also what its socket sends."""

    id: str
    version: int
    """It rises with every change. Ignore a state that is older than one you have."""
    mode: str
    """`random`, `room`, `challenge`, `arena` or `bot`, which are online, or `cpu` or `local`."""
    level: str | None
    """The CPU's level: the one at or below its rung."""
    rung: int | None
    """The CPU's place on the ladder, from 1."""
    players: Seats
    you: list[Side]
    """The sides that the socket plays: none, one or both. A swap changes it. A reader of this API
    plays none."""
    moves: list[str]
    """Cells such as `e5`, in the order of play. Blue has the first."""
    turn: Side | None
    """Null once the game is over."""
    lose: list[str]
    """The cells where the mover would make three and no four."""
    result: Literal["blue", "red", "draw"] | None
    """Null while the game goes on, and if it was aborted."""
    reason: str | None
    """`four`, `three`, `full`, `resignation`, `time`, `abandonment`, `aborted` or `agreement`."""
    lines: list[list[str]]
    """The lines of cells that decided the game."""
    mistake: str | None
    """In a CPU game that a stone decided, what the loser got wrong or faced on their last turn:
    `missed_four`, `double_threat`, `forced_three`, `open_threat` or `three`."""
    rated: bool
    unrated_because: str | None
    """`casual`, `daily_limit`, `colours`, `aborted`, `barred` or `voided`."""
    pace: str | None
    """Such as `3+5`, or `3d` for three days a move."""
    deadline: str | None
    """In an unfinished online game, when the turn runs out, in ISO 8601 and UTC."""
    clock: Clock | None
    """In timed games, which slow games are not."""
    hints: Hints | None
    """In CPU games."""
    preset: int | None
    """In a practice game, how many moves were given."""
    assisted: bool
    """Whether undo, a hint or other help was used."""
    paused: bool
    """Whether this CPU game waits for its player's timed game to end."""
    cpu_failed: bool
    """Whether the CPU could not find the move or the hint that it was last asked for."""
    guarded: bool
    """Whether that move was withheld, because someone's rated game stood near this position."""
    swap_rule: bool
    """Whether Red may take over Blue after the first stone."""
    can_swap: bool
    """Whether the mover may swap now."""
    swapped: bool
    """Whether someone did. In a CPU game, `undo` can take a swap back."""
    can_abort: bool
    """Whether this is an unfinished online game with fewer than two stones."""
    aborted_by: Side | None
    """The side that aborted, missed its first move, was away when a claim aborted the game, or
    whose account was closed."""
    ended_because: str | None
    """`no_first_move` or `account_closed`, if that is why the game was aborted or abandoned."""
    proposal: Proposal | None
    """The latest proposal in an unfinished online game."""
    rematch: str | None
    """The next game's id."""
