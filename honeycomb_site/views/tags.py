"""Tags for the inline scripts of a page, and for what apps show when its link is sent."""

from django import template
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.services import announcements
from honeycomb_site.views.browser import catalogue_url, words_of
from infra.http import absolute_url

register = template.Library()
register.simple_tag(catalogue_url)


@register.simple_tag(takes_context=True)
def absolute_static(context: template.RequestContext, path: str) -> str:
    return absolute_url(context.request, static(path))


@register.simple_tag
def release(language: str) -> str:
    """It changes with any script, style sheet or translation that a tab may have loaded."""
    return getattr(staticfiles_storage, "manifest_hash", "") + catalogue_url(language)


@register.simple_tag
def early_script() -> str:
    return SafeString(f"<script>{settings.EARLY_SCRIPT}</script>")


@register.simple_tag
def first_paint_script() -> str:
    words = json_script(words_of(settings.FIRST_PAINT_SCRIPT, get_language()), "first-words")
    return SafeString(f"{words}<script>{settings.FIRST_PAINT_SCRIPT}</script>")


@register.simple_tag
def announcement_script(language: str) -> str:
    state = announcements.shown().for_page(language)
    return json_script(state, "announcement") if any(state.values()) else ""


@register.simple_block_tag
def capture(content: str) -> str:
    """With `as name`, keeps what it encloses: a block can be named only once in a template."""
    return SafeString(content.strip())
