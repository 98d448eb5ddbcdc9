"""The ASGI application: pages, sockets and the process's lifespan."""

import os
from importlib import import_module

import django
from django.conf import settings
from django.db.backends.signals import connection_created

from honeycomb_site.middleware.uploads import limit_size
from infra.database import limit_idle_transactions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
connection_created.connect(limit_idle_transactions)
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402  (These need Django to be set up.)

from games.sockets.lifespan import lifespan  # noqa: E402
from honeycomb_site.middleware.overload import must_wait  # noqa: E402
from honeycomb_site.routing import sockets  # noqa: E402
from infra.realtime.pages import PageHandler  # noqa: E402
from infra.static_files import serve_static  # noqa: E402

pages = serve_static(limit_size(PageHandler(must_wait)))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
import_module(settings.ROOT_URLCONF)
