"""The site's settings, with allauth's Google provider pointed at a local OpenID Connect server."""

import os

from honeycomb_site.settings import *  # noqa: F403
from honeycomb_site.settings import SOCIALACCOUNT_PROVIDERS

_issuer = os.environ["TEST_OIDC_ISSUER"]
SOCIALACCOUNT_PROVIDERS["google"].update(
    AUTHORIZE_URL=f"{_issuer}/oauth2/authorize",
    ACCESS_TOKEN_URL=f"{_issuer}/oauth2/token",
    IDENTITY_URL=f"{_issuer}/userinfo",
    CERTS_URL=f"{_issuer}/jwks",
    ID_TOKEN_ISSUER=_issuer,
)
