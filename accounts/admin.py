"""The operator's view of players."""

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest

from accounts.forms import RenameForm
from accounts.models import User


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    form = RenameForm
    fields = ["name", "is_active", "is_staff", "date_joined", "rating", "deviation", "rated_games"]
    readonly_fields = ["date_joined", "rating", "deviation", "rated_games"]
    list_display = ["name", "rated_games", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "name_key"]

    def save_model(
        self, request: HttpRequest, obj: User, form: ModelForm[User], change: bool
    ) -> None:
        obj.save(update_fields=["name", "name_key", "is_active", "is_staff"])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
