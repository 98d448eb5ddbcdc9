import runpy
import tomllib
import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured

from honeycomb_site import environment, settings
from honeycomb_site.launcher import programs
from honeycomb_site.launcher.redis_server import free_port
from tests.interpreter import python

GOOGLE = {"GOOGLE_CLIENT_ID": "id", "GOOGLE_CLIENT_SECRET": "secret"}
PRODUCTION = {"HONEYCOMB_URL": "https://Honeycomb.example/", "SECRET_KEY": "secret", **GOOGLE}


@pytest.mark.parametrize(
    ("bound_to", "env", "demo"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {}, True),
        ("0.0.0.0", {}, False),
        ("", {}, False),
        ("127.0.0.1", GOOGLE, False),
        ("127.0.0.1", PRODUCTION, False),
    ],
)
def test_the_demo_sign_in_is_for_a_private_site_without_google(bound_to, env, demo):
    code = "from honeycomb_site.settings import *; print(DEMO_SIGN_IN)"
    assert python(code, env | {"HONEYCOMB_BOUND_TO": bound_to}) == str(demo)


def test_production_follows_from_its_address():
    code = "from honeycomb_site.settings import *; print(ALLOWED_HOSTS, SESSION_COOKIE_SECURE)"
    assert python(code, PRODUCTION) == "['honeycomb.example'] True"


@pytest.mark.parametrize("missing", ["SECRET_KEY", *GOOGLE])
def test_production_names_what_is_missing_in_one_line(missing):
    said = python("from honeycomb_site.cli import main; main()", PRODUCTION | {missing: ""})
    assert said == f"honeycomb: HONEYCOMB_URL is set, so {missing} must be too."


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Example.org.:443/", "https://example.org"),
        ("https://例え.jp", "https://xn--r8jz45g.jp"),
        (" http://[::1]:8000 ", "http://[::1]:8000"),
        ("https://localhost:80", "https://localhost:80"),
    ],
)
def test_the_address_is_spelled_as_browsers_do(monkeypatch, typed, origin):
    monkeypatch.setenv("HONEYCOMB_URL", typed)
    assert environment.public_origin() == origin


def test_a_proxy_on_this_machine_is_trusted_by_default():
    assert "--forwarded-allow-ips=127.0.0.0/8,::1/128" in programs.web("127.0.0.1", 8000)


def test_the_version_is_the_sites_own():
    project = tomllib.loads((settings.ASSETS_DIR / "pyproject.toml").read_text())["project"]
    for argument in ("--version", "version"):
        said = python("from honeycomb_site.cli import main; main()", {}, argument)
        assert said == f"Honeycomb {project['version']}"


def test_the_engine_runs_whatever_the_sites_settings_are():
    script = "import io, sys; from honeycomb_site.cli import main; "
    script += "sys.stdin = io.TextIOWrapper(io.BytesIO(b'isready')); main()"
    assert python(script, {"HONEYCOMB_URL": "ftp://nowhere"}, "ugi") == "readyok"


def test_proxies_may_be_listed_in_any_way(monkeypatch):
    monkeypatch.setenv("HONEYCOMB_TRUSTED_PROXY", "10.0.0.1/24 ::1, 127.0.0.1,")
    assert environment.trusted_proxies() == ["10.0.0.0/24", "::1/128", "127.0.0.1/32"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("HONEYCOMB_URL", "example.org"),
        ("HONEYCOMB_URL", "https://example.org/game"),
        ("HONEYCOMB_URL", "https://example.org www.example.org"),
        ("HONEYCOMB_URL", "https://example.org:80a"),
        ("HONEYCOMB_URL", "https://[::1"),
        ("HONEYCOMB_TRUSTED_PROXY", "localhost"),
        ("DATABASE_URL", "postgres://user:hush/hush@host/name"),
        ("DATABASE_URL", "postgres://user:hush@host"),
    ],
)
def test_a_value_that_cannot_work_is_named_and_no_password_repeated(monkeypatch, name, typed):
    monkeypatch.setenv(name, typed)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        runpy.run_path(settings.__file__)
    assert "hush" not in "".join(traceback.format_exception(refusal.value))


def test_migrate_says_in_one_line_that_the_database_is_out_of_reach():
    env = {"DATABASE_URL": f"postgres://user@127.0.0.1:{free_port()}/name"}
    [line] = python("from honeycomb_site.cli import main; main()", env, "migrate").splitlines()
    assert line.startswith("honeycomb: Cannot use the database: connection failed")


def test_the_web_process_does_not_load_the_engine(tmp_path):
    (tmp_path / "static").mkdir()
    code = "import sys, honeycomb_site.asgi, honeycomb_site.urls; print('numba' in sys.modules)"
    assert python(code, {"SECRET_KEY": "secret", "HONEYCOMB_DATA_DIR": str(tmp_path)}) == "False"
