import subprocess
import sys

import pytest

from bench.live.site import clean_environment

GOOGLE = {"GOOGLE_CLIENT_ID": "id", "GOOGLE_CLIENT_SECRET": "secret"}
PRODUCTION = {"HONEYCOMB_URL": "https://Honeycomb.example/", "SECRET_KEY": "secret", **GOOGLE}


def python(code, env):
    command = [sys.executable, "-c", code]
    done = subprocess.run(
        command, env=clean_environment() | env, capture_output=True, text=True, check=False
    )
    return (done.stdout + done.stderr).strip()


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


def test_the_web_process_does_not_load_the_engine():
    code = "import sys, honeycomb_site.asgi, honeycomb_site.urls; print('numba' in sys.modules)"
    assert python(code, {"SECRET_KEY": "secret"}) == "False"
