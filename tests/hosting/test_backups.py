"""Backups, in this process and on the test database."""

import io
import json
import stat
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import Person
from clubs.models import Season
from notifications.models import Device
from tests.clubs.helpers import make_club, make_season, tables_of
from tests.support.people import make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


def manage(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
    }


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def backup(tmp_path):
    game = Game([make_person("Zoë 🎲"), make_person("Ben")])
    game.move(0, "roll")
    make_season(*make_club(game.people))
    tables_of(Season.objects.get())[0].finish()
    Device.objects.create(person=game.people[0], endpoint="stamped when it is saved")
    manage("backup", tmp_path / "good.zip")
    return tmp_path / "good.zip"


def test_every_row_comes_back_exactly_and_nothing_is_lost_on_the_way(backup, tmp_path, settings):
    before = everything()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="already exists"):
        manage("backup", backup)
    make_person("Later")
    with pytest.raises(CommandError, match="--replace"):
        manage("restore", backup)

    manage("restore", backup, "--replace")
    assert everything() == before
    assert (tmp_path / "secret_key").read_text() == settings.SECRET_KEY
    assert make_person("Next").pk > max(row[0] for row in before["accounts.Person"])
    (set_aside,) = tmp_path.glob("before-restore-*.zip")
    assert b"Later" in zipfile.ZipFile(set_aside).read("tables/accounts_person.jsonl")


def test_a_backup_from_an_older_release_is_migrated(tmp_path):
    make_person("Ada")
    manage("migrate", "sessions", "zero")
    manage("migrate", "socialaccount", "0005")
    manage("backup", tmp_path / "old.zip")
    manage("restore", tmp_path / "old.zip", "--replace")
    manage("migrate", "--check")
    assert "django_session" in connection.introspection.table_names()
    assert Person.objects.get().name == "Ada"


def rewritten(backup, member, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return out.getvalue()


def with_manifest(backup, **changes):
    def change(text):
        manifest = json.loads(text)
        return json.dumps(manifest | {key: alter(manifest[key]) for key, alter in changes.items()})

    return rewritten(backup, "manifest.json", change)


def test_a_damaged_or_hostile_archive_changes_nothing(backup, tmp_path):
    good, people = backup.read_bytes(), "tables/accounts_person.jsonl"
    middle = zipfile.ZipFile(backup).getinfo(people).header_offset + 120
    sql = {"columns": ['id") VALUES (1); DROP TABLE games_table; --'], "count": 0}
    refused_unread = {
        "not a zip": b"hello",
        "cut short": good[:-100],
        "a bomb": rewritten(backup, people, lambda rows: b" " * 20_000_000),
        "deep": rewritten(backup, "manifest.json", lambda text: b'{"a":' + b"[" * 100_000),
        "newer": with_manifest(backup, migrations=lambda old: [*old, ["games", "9999_next"]]),
        "a path for a key": with_manifest(backup, keys=lambda old: {"../escaped": "x" * 60}),
    }
    refused_midway = {
        "a flipped bit": good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :],
        "a dangling seat": rewritten(backup, people, lambda rows: rows.replace(b"[", b"[99999")),
        "SQL": with_manifest(backup, tables=lambda old: old | {"accounts_block": sql}),
    }
    before = everything()
    for what, content in (refused_unread | refused_midway).items():
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(CommandError, match="Nothing was changed"):
            manage("restore", tmp_path / "bad.zip", "--replace")
        assert everything() == before, what
        assert not (tmp_path / "secret_key").exists(), what
        for set_aside in tmp_path.glob("before-restore-*"):
            set_aside.unlink()
