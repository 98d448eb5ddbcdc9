"""The operator's read-only view of games."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin import never
from games.models import Game, Seat


class ReadOnly:
    """A change here would bypass the rules and the ratings."""

    has_add_permission = has_change_permission = has_delete_permission = never


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["side", "user", "is_cpu", "clock", "rating_before", "rating_after"]


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    inlines = [SeatInline]
    list_display = ["id", "mode", "rated", "result", "ending", "created_at"]
    list_filter = ["mode", "rated", "ending"]
    ordering = ["-created_at"]
    readonly_fields = ["record"]
    search_fields = ["=id", "=seats__user__name"]

    @admin.display(description=_("record"))
    def record(self, game: Game) -> str:
        return " ".join(game.moves.values_list("cell", flat=True))
