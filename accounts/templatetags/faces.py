"""The template tag that draws a player's face."""

from django import template
from django.utils.safestring import SafeString

from accounts import faces
from accounts.models import User

register = template.Library()


@register.simple_tag
def face(player: User | str | None) -> str:
    """Takes a player, or a person's public name."""
    is_bot = isinstance(player, User) and player.is_bot
    name = player.public_name if isinstance(player, User) else player
    return SafeString(faces.draw(name, bot=is_bot) if name else faces.draw_nameless())
