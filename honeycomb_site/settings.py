"""Django's settings. Everything that differs between sites comes from `environment`."""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from honeycomb_site import environment
from honeycomb_site.environment import DATA_DIR, env
from infra import inline_scripts
from infra.sqlite import JOURNAL_MODE

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Game] run.

PACKAGE_DIR = Path(__file__).parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

# Where the site is

PUBLIC_ORIGIN = environment.public_origin()
CONTACT = env("HONEYCOMB_CONTACT", default="")
METRICS_TOKEN = env("HONEYCOMB_METRICS_TOKEN", default="").strip()
environment.trusted_proxies()  # Only checked here. uvicorn applies them.
SECRET_KEY = environment.secret_key()
# `honeycomb up` tells its children the address that it listens on.
_bound_to = env("HONEYCOMB_BOUND_TO", default="")
_private = not PUBLIC_ORIGIN and environment.is_loopback(_bound_to)

if PUBLIC_ORIGIN:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_ORIGIN).hostname]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
elif _private or not _bound_to:
    ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _bound_to]
else:  # A trial on a local network, reached by whatever name the machine has there.
    ALLOWED_HOSTS = ["*"]

if PUBLIC_ORIGIN.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_SSL_REDIRECT = True
    # Believed from anyone: unlike a forwarded address, a false one affects only its own sender.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # Also asked from behind the proxy.
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"

# The application

INSTALLED_APPS = [
    "honeycomb_site",
    "matchmaking",
    "cpu",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.google",
    "honeycomb_site.ops.admin.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "honeycomb_site.api.middleware.ApiMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "honeycomb_site.middleware.unreadable.UnreadableTextMiddleware",
    "honeycomb_site.middleware.overload.OverloadMiddleware",
    "honeycomb_site.middleware.sessions.RenewingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.LanguagePreferenceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "honeycomb_site.middleware.post_only.PostOnlyMiddleware",
    "honeycomb_site.middleware.limits.LimitMiddleware",
]
ROOT_URLCONF = "honeycomb_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "infra.parts.views",
            ],
            "libraries": {
                "api_reference": "honeycomb_site.api.reference",
                "arenas": "matchmaking.arenas.views.tags",
                "boards": "games.rendering.tags",
                "history": "games.archive.rows",
                "pictures": "cpu.views.tags",
                "previews": "honeycomb_site.views.tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.context",
            ],
        },
    }
]
# The inline scripts, which the policy allows by their hashes.
EARLY_SCRIPT = inline_scripts.join(ASSETS_DIR / "static/js", "early.js")
FIRST_PAINT_SCRIPT = inline_scripts.join(
    ASSETS_DIR / "static/js",
    "dom.js",
    "i18n.js",
    "game/state.js",
    "game/headline.js",
    "game/captions.js",
    "game/seats.js",
    "game/outline.js",
    "game/first_paint.js",
)
_inline_sources = map(inline_scripts.policy_source, [EARLY_SCRIPT, FIRST_PAINT_SCRIPT])
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, *_inline_sources],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Well over a record's limit, whose refusal is kinder.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "infra.static_files.StaticFilesStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# The database

_database = environment.database()
if _database["ENGINE"] == environment.SQLITE:
    _database["CONN_MAX_AGE"] = None
    # SQLite ignores select_for_update, so every transaction takes the one write lock at its start.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            f"PRAGMA journal_mode={JOURNAL_MODE};"
            "PRAGMA mmap_size=2000000000;"  # So that the connections share one cache.
            "PRAGMA secure_delete=ON"  # Or a deleted account could still be read in the file.
        ),
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        # Left to keep reconnecting, at doubling intervals, the pool would double any outage.
        "pool": {"min_size": 1, "max_size": 16, "timeout": 5, "reconnect_timeout": 5},
        # Planning a move's small statements would cost the server more than running them.
        "server_side_binding": True,
        "prepare_threshold": 5,
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}
DAILY_BACKUPS = environment.daily_backups()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Threads for sockets' queries: fewer than the pool holds, which pages need too. SQLite takes one
# writer at a time and makes the others sleep, so there they had better queue for one thread.
SOCKET_READERS = 3
SOCKET_WRITERS = 1 if _database["ENGINE"] == environment.SQLITE else 3

# Redis

REDIS_URL = env("REDIS_URL", default="") or "redis://127.0.0.1:6379"
# Publishing ignores Redis's database numbers, so sites that share a server need a prefix each.
REDIS_PREFIX = f"honeycomb-{hashlib.sha256(f'redis {SECRET_KEY}'.encode()).hexdigest()[:8]}:"
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "infra.realtime.layer.ChannelLayer",
        # With a timeout redis-py writes through `wait_for`, which on Python 3.11 can swallow a
        # cancellation. The layer's probe finds out a server that has stopped answering.
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_timeout": None}],
            "prefix": REDIS_PREFIX,
        },
    }
}

# Signing in

AUTH_USER_MODEL = "accounts.User"
CSRF_FAILURE_VIEW = "accounts.views.signin.csrf_failure"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # From its last use. A guest's games hang on the session.

_google = environment.google_credentials()
GOOGLE_SIGN_IN = bool(_google)
DEMO_SIGN_IN = _private and not GOOGLE_SIGN_IN

SOCIALACCOUNT_ONLY = True
SOCIALACCOUNT_PROVIDERS = {
    "google": {
        "APPS": [_google] if _google else [],
        "SCOPE": ["openid", "profile"],
        "AUTH_PARAMS": {"prompt": "select_account"},
        "OAUTH_PKCE_ENABLED": True,
    }
}
SOCIALACCOUNT_ADAPTER = "accounts.views.adapters.GoogleAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm"}
ACCOUNT_ADAPTER = "accounts.views.adapters.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_USER_MODEL_EMAIL_FIELD = ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS: set[str] = set()
ACCOUNT_SIGNUP_FIELDS = ["email"]  # allauth insists on listing it. The form leaves it out.
SILENCED_SYSTEM_CHECKS = [
    "account.W001",  # It expects a user name or an e-mail address.
    *["security.W005", "security.W021"],  # HSTS is for this host alone, and is not preloaded.
]

# Web push

VAPID_PRIVATE_KEY = environment.vapid_private_key()
WEB_PUSH_TIMEOUT_SECONDS = 10
# Patterns for the origins of the browsers' push services. The site posts nowhere else.
WEB_PUSH_SERVICES = [
    r"https://fcm\.googleapis\.com",  # Chrome, and most browsers that are built on it
    r"https://jmt17\.google\.com",  # Chromium
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",
]

# Logs

_secrets = [SECRET_KEY, METRICS_TOKEN, _google.get("secret")]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "outage": {"()": "honeycomb_site.ops.logs.OutageFilter"},
        "game": {"()": "infra.log_context.GameFilter"},
        # A 503 reports an outage or an overload, and is no fault of the page.
        "faults": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        },
    },
    "formatters": {"line": {"()": "honeycomb_site.ops.logs.Formatter", "secrets": _secrets}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["faults", "outage", "game"],
            "formatter": "line",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A 404 is not news.
        "django.security.csrf": {"level": "ERROR"},  # It would repeat whatever a stranger sent.
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # A passing scanner.
        "uvicorn": {"handlers": [], "level": "WARNING", "propagate": True},
        "games": {"level": "INFO" if PUBLIC_ORIGIN else "WARNING"},
    },
}
