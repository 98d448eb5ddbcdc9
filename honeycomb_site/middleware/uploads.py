"""Refusing a request that is too large. Django would first write all of it to disk."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import translation

FORM_BYTES = 32 * 1024  # For every form but the one that takes records.


def limit_size(application: Any) -> Any:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        imports = scope["method"] == "POST" and scope["path"] == reverse("import_record")
        size, most = 0, settings.DATA_UPLOAD_MAX_MEMORY_SIZE if imports else FORM_BYTES

        async def receive_counted() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= most:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, receive_counted, send)

    return limited


async def _refuse(send: Any) -> None:
    """In every language, as no middleware has yet told which is the visitor's."""
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(translation.gettext("That is too large to upload. Please go back."))
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE.value
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": "\n".join(lines).encode()})
