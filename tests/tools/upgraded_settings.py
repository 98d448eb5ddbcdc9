"""The site's settings for a later release, some of whose static files differ."""

import os
from pathlib import Path

from honeycomb_site.settings import *  # noqa: F403
from honeycomb_site.settings import STATICFILES_DIRS

_release = Path(os.environ["TEST_RELEASE_DIR"])
STATICFILES_DIRS = [_release / "changed", *STATICFILES_DIRS]
STATIC_ROOT = _release / "collected"
