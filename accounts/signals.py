"""What accounts announces to the apps above it."""

from django.dispatch import Signal

# Sent with `user_ids`, inside the transaction that changed their friendship or block.
relations_changed = Signal()
