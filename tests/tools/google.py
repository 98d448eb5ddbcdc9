"""A local OpenID Connect server that stands in for Google."""

from contextlib import contextmanager

import oidc_provider_mock
from django.conf import settings


@contextmanager
def issuer():
    with oidc_provider_mock.run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


def site_environment(address):
    return {
        "DJANGO_SETTINGS_MODULE": "tests.tools.google_settings",
        "PYTHONPATH": str(settings.ASSETS_DIR),
        "TEST_OIDC_ISSUER": address,
        "GOOGLE_CLIENT_ID": "id",
        "GOOGLE_CLIENT_SECRET": "a-secret-from-google",
    }
