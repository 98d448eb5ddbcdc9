"""The ASGI application: pages, sockets and the process's lifespan."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402  (These need Django to be set up.)

from games.live.heartbeat import lifespan  # noqa: E402
from honeycomb_site.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
