"""The ASGI application: pages, sockets and the process's lifespan."""

import gc
import os
import sys
from typing import Any

from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connections
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from honeycomb_site.middleware.repeated_forms import finish_posts
from honeycomb_site.middleware.uploads import limit_size
from infra.database import limit_idle_transactions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
# A move waits for the database a dozen times, and after each for any busy thread to give way.
sys.setswitchinterval(0.001)
connection_created.connect(limit_idle_transactions)
pages = limit_size(finish_posts(get_asgi_application()))

from channels.routing import ProtocolTypeRouter  # noqa: E402  (These need Django to be set up.)

from games.sockets.lifespan import lifespan  # noqa: E402
from honeycomb_site.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
# A collection stops every move. Frequent ones are short, if they pass over the program itself.
gc.freeze()
gc.set_threshold(2_000)


@receiver(request_finished)
def close_database(**kwargs: Any) -> None:
    """Each request has a thread of its own, so a connection that was kept would only linger."""
    connections.close_all()
