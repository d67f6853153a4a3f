"""Games that earlier releases stored still open, and play on. See `make.py`."""

import json
from datetime import timedelta
from pathlib import Path
from typing import get_args

import pytest
from django.core.management import call_command
from django.test import override_settings
from django.utils import timezone

from accounts.catalog import COLORS
from accounts.models import Person
from games.actions import rebuild
from games.models import Event, Invitation, Table
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party import state
from games.table.facts import CalledOff, Ending
from games.table.state import Status
from notifications.models import Notice
from tests.frozen.stored import StoredGame
from tests.notifications.helpers import work
from tests.support.local import play_out
from tests.support.people import client_for
from tests.support.tables import keep_alive

pytestmark = pytest.mark.django_db

SETS = {
    path.with_suffix(".zip"): json.loads(path.read_text())
    for path in sorted(Path(__file__).parent.glob("*.json"))
}
NEWEST_OF_BOTH_GAMES = max(path for path in SETS if not path.stem.endswith("-party"))
OPEN_REMATCH = Path(__file__).parent / "2027-01-04-rematch.zip"
GAMES = [
    pytest.param(archive, shown, id=f"{archive.stem}-{name}")
    for archive, games in SETS.items()
    for name, shown in games.items()
]


@pytest.fixture(scope="module")
def archive(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Restoring runs every migration that has been written since."""
    with django_db_blocker.unblock(), override_settings(DATA_DIR=tmp_path_factory.mktemp("keys")):
        call_command("restore", request.param, "--replace")
    yield
    with django_db_blocker.unblock():
        call_command("flush", interactive=False)


def as_far_as(frozen, now):
    """What is shown now, without any keys that have been added since."""
    if isinstance(frozen, dict) and isinstance(now, dict) and not any(map(str.isdigit, now)):
        return {key: as_far_as(frozen[key], now[key]) for key in frozen if key in now}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return list(map(as_far_as, frozen, now))
    return now


@pytest.mark.parametrize(("archive", "shown"), GAMES, indirect=["archive"], scope="module")
def test_a_frozen_game_opens_as_it_was_and_plays_on(archive, shown, time_machine):
    game = StoredGame(shown["id"])
    table = game.table
    time_machine.move_to(table.changed_at, tick=False)
    keep_alive()
    assert rebuild.matches_log(table)
    assert as_far_as(shown, game.shown()) == shown

    colors = {seat.color for seat in table.seats.all()}
    assert len(colors & COLORS.keys()) == table.seats.count()

    browser = client_for(table.host)
    for page in "", f"replay/{table.version // 2 + 1}/":
        assert browser.get(game.url + page).status_code == 200

    if table.is_running:
        while game.engine.state.pause:
            game.move(game.view().unready[0], "ready")
        play_out(game)
        assert game.table.status == Status.FINISHED
        assert game.view().winners
        assert rebuild.matches_log(game.table)


@pytest.mark.parametrize("archive", [NEWEST_OF_BOTH_GAMES], indirect=True, scope="module")
def test_the_newest_set_has_every_way_to_end(archive):
    for key, ruleset in RULESETS.items():
        facts = [
            fact
            for event in Event.objects.filter(table__game=key)
            for fact in event.read_facts(ruleset)
        ]
        assert {fact.why for fact in facts if isinstance(fact, CalledOff)} == set(Ending)
    tables = Table.objects.filter(game="rent_party", status=Status.FINISHED)
    assert {table.load_engine().game.ending for table in tables} == set(get_args(state.Ending))


@pytest.mark.parametrize("archive", [min(SETS)], indirect=True, scope="module")
def test_stored_nudges_that_were_still_waiting_go_out(archive, time_machine, mailoutbox):
    waiting = Notice.objects.filter(is_open=True, waiting=True).exclude(person__email="")
    time_machine.move_to(waiting.earliest("created_at").created_at + timedelta(hours=1), tick=False)
    Person.objects.update(quiet_from="00:00", quiet_until="00:00")
    Notice.objects.filter(plan_at__gt=timezone.now()).update(plan_at=timezone.now())
    keep_alive()
    work()
    owed = list(waiting.filter(expires_at__gt=timezone.now()))
    assert len(owed) > 1
    for notice in owed:
        theirs = "".join(mail.body for mail in mailoutbox if mail.to == [notice.person.email])
        assert (notice.mail_path or notice.path) in theirs


@pytest.mark.parametrize("archive", [OPEN_REMATCH], indirect=True, scope="module")
def test_a_stored_rematch_keeps_its_colors_its_invitations_and_their_nudges(archive, time_machine):
    held, declined = (Invitation.objects.get(status=status) for status in ("held", "declined"))
    last, again = held.rematch_of, held.table
    time_machine.move_to(again.changed_at, tick=False)
    assert [seat.color for seat in last.seats.all()] == ["red", "blue", "green"]
    assert [one.name for one in (held.sender, held.person, declined.person)] == [
        "Ada",
        "Ben",
        "Cleo",
    ]
    nudge = Notice.objects.filter(person=held.person, title="Ada wants a rematch", is_open=True)
    assert nudge.exists()
    browser = client_for(held.person)
    assert "Your seat is held" in browser.get("/").text
    browser.post(f"{last.get_absolute_url()}rematch/")
    assert again.seats.get(person=held.person).token == last.seats.get(person=held.person).token
    assert not nudge.exists()
