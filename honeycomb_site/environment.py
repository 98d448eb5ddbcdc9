"""What the operator's environment says, checked. docs/running.md lists the variables."""

import ipaddress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()

DATA_DIR = Path(env("HONEYCOMB_DATA_DIR", default="") or platformdirs.user_data_dir("honeycomb"))
DATA_DIR = DATA_DIR.expanduser().absolute()
SECRET_FILE = DATA_DIR / "secret-key"
SQLITE = "django.db.backends.sqlite3"


def public_origin() -> str:
    """The site's address in production, and "" anywhere else."""
    typed: str = env("HONEYCOMB_URL", default="").strip()
    if not typed:
        return ""
    url = urlsplit(typed.lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(f"HONEYCOMB_URL must be like https://example.org, not {typed}")
    required = ["SECRET_KEY", "GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET"]
    if missing := [name for name in required if not env(name, default="")]:
        raise ImproperlyConfigured(f"HONEYCOMB_URL is set, so {' and '.join(missing)} must be too.")
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"


def google_credentials() -> dict[str, str]:
    found = {
        "client_id": env("GOOGLE_CLIENT_ID", default="").strip(),
        "secret": env("GOOGLE_CLIENT_SECRET", default="").strip(),
    }
    if any(found.values()) and not all(found.values()):
        raise ImproperlyConfigured(
            "Set both GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET, or neither."
        )
    return found if all(found.values()) else {}


def database() -> dict[str, Any]:
    url: str = env("DATABASE_URL", default="").strip()
    if not url:
        return {"ENGINE": SQLITE, "NAME": DATA_DIR / "honeycomb.sqlite3"}
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    return dict(env.db_url_config(url))


def secret_key() -> str:
    """Empty until `honeycomb up` has made one. Commands that sign nothing run without."""
    if secret := env("SECRET_KEY", default=""):
        return str(secret)
    try:
        return SECRET_FILE.read_text()
    except OSError:
        return ""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
