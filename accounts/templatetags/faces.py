"""The template tag that draws a player's face."""

from django import template
from django.utils.safestring import SafeString

from accounts import faces
from accounts.models import User

register = template.Library()


@register.simple_tag
def face(player: User | None) -> str:
    if player and player.public_name:
        return SafeString(faces.draw(player.name, bot=player.is_bot))
    return SafeString(faces.draw_nameless())
