"""What games announces to the apps above it.

Each is sent with `game`, inside the transaction. Work outside the database waits for the commit.
"""

from django.dispatch import Signal

cpu_turn_began = Signal()
hint_asked = Signal()
game_reopened = Signal()
# Online games only; sent with `user_ids` as well.
match_started = Signal()
match_ended = Signal()
