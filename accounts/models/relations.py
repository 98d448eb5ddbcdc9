"""Friendships and blocks."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models.players import User


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def accepted(self) -> Self:
        return self.filter(accepted_at__isnull=False)

    def pending(self) -> Self:
        return self.filter(accepted_at=None, sender__is_active=True, receiver__is_active=True)

    def between(self, one: User, other: User) -> Self:
        return self.filter(Q(sender=one, receiver=other) | Q(sender=other, receiver=one))


class Friendship(models.Model):
    """A request, which becomes a friendship when it is accepted."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True, blank=True)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("sender", "receiver"), Greatest("sender", "receiver"), name="one_friendship"
            ),
            models.CheckConstraint(condition=~Q(sender=F("receiver")), name="friends_are_two"),
        ]

    def __str__(self) -> str:
        return f"{self.sender} → {self.receiver}"


class BlockQuerySet(models.QuerySet["Block"]):
    def pairs_among(self, *user_ids: int) -> set[frozenset[int]]:
        """The pairs of these players whom a block keeps apart."""
        blocks = self.filter(blocker__in=user_ids, blocked__in=user_ids)
        return set(map(frozenset, blocks.values_list("blocker", "blocked")))

    def kept_from(self, user_id: int) -> set[int]:
        """The players whom this one blocks, or who block them."""
        blocks = self.filter(Q(blocker=user_id) | Q(blocked=user_id))
        return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {user_id}

    def between(self, one: User, other: User) -> Self:
        """Those that keep two players apart. An owner's blocks, given or got, cover their bots."""
        ones, others = [one.pk, one.owner_id], [other.pk, other.owner_id]
        return self.filter(
            Q(blocker__in=ones, blocked__in=others) | Q(blocker__in=others, blocked__in=ones)
        )


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
