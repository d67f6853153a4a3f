"""A wrong setting stops start-up with one sentence that names it."""

import importlib
import os
import re
import stat
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.waiting import free_port

ROOT = Path(__file__).parents[2]
READ = re.compile(r"""\b(?:text|names|flag|number|url|kept_key|_hosts)\(\s*"([A-Z_]+)\"""")
SETTINGS = sorted(
    {
        name
        for file in ROOT.glob("rentparty/settings/*.py")
        for name in READ.findall(file.read_text())
    }
    | {"SECRET_KEY"}
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Reads the settings afresh, from just these variables, and leaves this run's as they were."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rentparty.settings", sys.modules["rentparty.settings"])

    def read(**environment):
        environment = {"RENTPARTY_DATA": str(tmp_path / "data")} | environment
        with patch.dict(os.environ, environment, clear=True), patch.dict(sys.modules):
            for name in [name for name in sys.modules if name.startswith("rentparty.settings")]:
                del sys.modules[name]
            return importlib.import_module("rentparty.settings")

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("RENTPARTY_LOBBY_HOURS", value) for value in ("a day", "0", "1.5", "9" * 5000)],
        *[("RENTPARTY_CLOCK_SPEED", value) for value in ("fast", "nan", "inf", "-1")],
        ("RENTPARTY_DATABASE_POOL", "1"),
        ("RENTPARTY_GUESTS", "maybe"),
        ("RENTPARTY_DEBUG", "2"),
        ("RENTPARTY_SIGNUP", "closed"),
        ("RENTPARTY_URL", "games.example.org"),
        ("RENTPARTY_URL", "https://example.org/games"),
        ("RENTPARTY_URL", "https://example.org:port"),
        ("RENTPARTY_URL", "https://[::1"),
        ("RENTPARTY_URL", "https://a..b"),
        ("RENTPARTY_URL", "http://0.0.0.0:8000"),
        ("RENTPARTY_TRUSTED_PROXIES", "*"),
        ("RENTPARTY_PUSH_HOSTS", "https://push.example.org"),
        ("RENTPARTY_WEBHOOK_HOSTS", "."),
        ("RENTPARTY_DATA", f"{os.devnull}/data"),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/games"),
        ("DATABASE_URL", "postgres://ada:hunter2#@127.0.0.1/games"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", f"sqlite:///{os.devnull}/games"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/games"),
        ("EMAIL_URL", "smtp.example.org"),
        ("EMAIL_URL", "smtp://ada:hunter2@127.0.0.1:99999"),
        ("EMAIL_FROM", "Rent Party"),
        ("GOOGLE_CLIENT_ID", "half"),
        ("GOOGLE_CLIENT_SECRET", "hunter2"),
        ("SECRET_KEY", "hunter2"),
        ("VAPID_PRIVATE_KEY", "hunter2" * 9),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_value_is_named_and_not_repeated(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_blank_is_unset(load):
    blank, unset = load(**{name: " " for name in SETTINGS if name != "RENTPARTY_DATA"}), load()
    public = [name for name in vars(unset) if name.isupper()]
    assert {name: getattr(blank, name) for name in public} == {
        name: getattr(unset, name) for name in public
    }


def test_values_are_read_as_people_type_them(load, tmp_path):
    (tmp_path / ".env").write_text("\ufeffRENTPARTY_GUESTS= Off\r\n")
    settings = load(RENTPARTY_URL=" HTTPS://Bücher.example:443/ ", RENTPARTY_LOBBY_HOURS=" ٤٨ ")
    assert settings.PUBLIC_URL == "https://xn--bcher-kva.example"
    assert (settings.GUESTS_ALLOWED, settings.LOBBY_HOURS) == (False, 48)


@pytest.mark.parametrize(
    "line",
    [
        "RENTPARTY_SIGNUP = invite",
        "\t  RENTPARTY_SIGNUP=invite",
        "RENTPARTY_SIGNUP=invite  # for now",
        "export RENTPARTY_SIGNUP='invite'",
        'RENTPARTY_SIGNUP="invite" # for now',
    ],
)
def test_a_line_of_the_env_file_is_read_however_it_is_spaced(load, tmp_path, line):
    secret = "a#$b${HOME}" * 5
    blanks = "".join(f"{name}=\n" for name in SETTINGS)
    (tmp_path / ".env").write_text(f"{blanks}  # Ours\n{line}\nSECRET_KEY={secret}\nOTHER=1")
    settings = load()
    assert ("invite", secret) == (settings.SIGNUP, settings.SECRET_KEY)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("EMAIL_URL: smtp://ada:hunter2@127.0.0.1", "Line 3"),
        ("smtp://ada:hunter2@127.0.0.1?a=b", "Line 3"),
        ("hunter2", "Line 3"),
        ('SECRET_KEY="hunter2', "Line 3"),
        ('RENTPARTY_DATA="C:\\new\\hunter2"', "Line 3"),
        ("RENTPARTY_SINGUP=hunter2", "Did you mean RENTPARTY_SIGNUP"),
        ("rentparty_url=hunter2", "Did you mean RENTPARTY_URL"),
        ("RENTPARTY_EMAIL_URL=hunter2", "Did you mean EMAIL_URL"),
        ("DATABSE_URL=hunter2", "Did you mean DATABASE_URL"),
        ("RENTPARTY_COLOUR=hunter2", "RENTPARTY_COLOUR is not a setting"),
    ],
)
def test_a_line_that_would_be_lost_is_refused_and_not_repeated(
    load, tmp_path, capsys, caplog, line, said
):
    (tmp_path / ".env").write_text(f"# Ours\n\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match=said) as refusal:
        load()
    assert "hunter2" not in f"{refusal.value} {capsys.readouterr()} {caplog.text}"


def test_the_environment_may_hold_other_names_but_no_misspelled_one(load, capsys):
    load(RENTPARTY_SERVICE_HOST="10.0.0.5")
    assert "RENTPARTY_SERVICE_HOST is not a setting" in capsys.readouterr().err
    with pytest.raises(ImproperlyConfigured, match="Did you mean RENTPARTY_GUESTS"):
        load(RENTPARTY_GUEST="off")


def test_files_are_private_in_a_folder_that_is_not(load, tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o755)
    (data / "secret_key").write_text("0123456789" * 5)
    for name in ("secret_key", "rentparty.sqlite3", "rentparty.sqlite3-wal"):
        (data / name).touch()
        (data / name).chmod(0o644)
    assert load().SECRET_KEY == "0123456789" * 5
    assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RENTPARTY_LOBBY_HOURS", "soon"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1:{port}/games"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
    ],
)
def test_the_server_stops_with_one_line(alone, name, value):
    done = alone(**{name: value.format(port=free_port())}).run("serve", "--port", 0)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


def test_every_setting_is_in_the_manual():
    listed = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == SETTINGS
