"""The operator's view of players and reports."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.forms import NameField
from accounts.models import Reason, Report, RevokedName, User
from accounts.moderation import reports
from accounts.signals import deactivated, renamed
from infra.forms import ChangesOnlyForm


def never(admin: object, request: HttpRequest, obj: object = None) -> bool:
    """A permission that no operator has."""
    return False


class UserForm(ChangesOnlyForm[User]):
    name = NameField()

    class Meta:
        help_texts = {
            "is_active": _(
                "Deactivating a player ends their online games, which are aborted or lost, and"
                " deactivates their bots. Activating them again does not undo this."
            )
        }

    def clean(self) -> None:
        super().clean()
        if owner := self.instance.owner:
            if self.cleaned_data["is_staff"]:
                self.add_error("is_staff", _("A bot cannot be an operator."))
            if self.cleaned_data["is_active"] and not owner.is_active:
                self.add_error("is_active", _("This bot's owner is deactivated."))


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    form = UserForm
    readonly_fields = [
        *["owner", "date_joined", "is_barred"],
        *["rating", "deviation", "rated_games", "last_rated_at"],
    ]
    fields = ["name", "is_active", "is_staff", *readonly_fields]
    list_display = ["name", "owner", "rated_games", "is_active", "is_staff", "date_joined"]
    list_select_related = ["owner"]
    list_filter = ["is_active", "is_barred", "is_staff"]
    search_fields = ["name", "name_key", "search_key"]

    class Media:
        css = {"all": ["css/moderating.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.all()

    def save_model(
        self, request: HttpRequest, obj: User, form: ModelForm[User], change: bool
    ) -> None:
        obj.is_superuser = obj.is_staff  # There is one kind of operator.
        obj.save(update_fields=[*form.changed_data, "is_superuser"])
        if "name" in form.changed_data:
            # A bot's is held against its owner, who could otherwise make another.
            (obj.owner or obj).revoked_names.get_or_create(name=form.initial["name"])
            renamed.send(User, user_id=obj.pk)
            reports.close(Report.objects.filter(player=obj, reason=Reason.NAME), acted_on=True)
        if "is_active" in form.changed_data and not obj.is_active:
            reports.close(Report.objects.filter(player=obj), acted_on=True)
            transaction.on_commit(lambda: deactivated.send(User, user_id=obj.pk))

    has_add_permission = has_delete_permission = never


@admin.register(RevokedName)
class RevokedNameAdmin(admin.ModelAdmin[RevokedName]):
    """Deleting one lets the player have that name again."""

    list_display = ["name", "player", "created_at"]
    ordering = ["-created_at"]
    has_add_permission = has_change_permission = never


class StateFilter(admin.SimpleListFilter):
    """The open reports, unless others are asked for."""

    title, parameter_name = _("state"), "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Open reports")), ("closed", _("Closed reports")), ("any", _("All"))]

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Iterator[Any]:
        _unfiltered, *choices = super().choices(changelist)
        yield from choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value() == "any":
            return queryset
        return queryset.filter(closed_at__isnull=self.value() != "closed")


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    actions = ["dismiss"]
    list_display = ["name", "reason", "kind", "name_now", "source", "created_at"]
    list_filter = [StateFilter, "reason"]
    list_select_related = ["player", "arena", "reporter"]
    ordering = ["-created_at"]

    class Media:
        css = {"all": ["css/moderating.css"]}

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> list[Any]:
        assert obj
        about = ["board"] if obj.game_id else []
        outcome = ["closed_at", "acted_on"] if obj.closed_at else []
        return ["name", "name_now", "reason", *about, "source", "created_at", *outcome]

    def get_urls(self) -> list[URLPattern]:
        close = path("<int:pk>/close/", self.admin_site.admin_view(self.close), name="close_report")
        return [close, *super().get_urls()]

    @method_decorator(require_POST)
    def close(self, request: HttpRequest, pk: int) -> HttpResponse:
        reports.close(Report.objects.filter(pk=pk), acted_on="acted_on" in request.POST)
        messages.success(request, _("The report is closed."))
        return redirect("admin:accounts_report_changelist")

    @admin.action(description=_("Close: nothing to do"))
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        reports.close(Report.objects.filter(pk__in=queryset), acted_on=False)

    @admin.display(description=_("kind"))
    def kind(self, report: Report) -> str:
        return str(_("player") if report.player else _("arena"))

    @admin.display(description=_("reporter"), ordering="reporter")
    def source(self, report: Report) -> str | None:
        if report.is_flag:
            return str(_("Automatic flag"))
        return _link(report.reporter) if report.reporter else None

    @admin.display(description=_("name now"))
    def name_now(self, report: Report) -> str:
        subject = report.player or report.arena
        assert subject
        return _link(subject)

    @admin.display(description=_("game"))
    def board(self, report: Report) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("game", args=[report.game_id]), report.game
        )

    has_add_permission = has_change_permission = has_delete_permission = never


def _link(subject: Any) -> str:
    """To the page of a player or an arena."""
    route = f"admin:{subject._meta.app_label}_{subject._meta.model_name}_change"
    return format_html('<a href="{}">{}</a>', reverse(route, args=[subject.pk]), subject.name)
