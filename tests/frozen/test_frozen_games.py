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
from clubs.actions import tables as club_tables
from clubs.models import Club, ClubGame
from games.actions import lobby, rebuild, seat_links
from games.models import Event, Invitation, Table
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party import state
from games.table.facts import CalledOff, Ending
from games.table.state import Reason, Status
from notifications.models import Notice
from tests.clubs.helpers import records, tables_of, to_next_round
from tests.frozen.stored import SECRET_KEY, StoredGame
from tests.notifications.helpers import work
from tests.support.local import play_out
from tests.support.people import client_for, make_person
from tests.support.tables import keep_alive

pytestmark = pytest.mark.django_db

SETS = {
    path.with_suffix(".zip"): json.loads(path.read_text())
    for path in sorted(Path(__file__).parent.glob("*.json"))
}
NEWEST = max(SETS)
WITH_A_CLUB = Path(__file__).parent / "2027-01-04.zip"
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


@pytest.fixture(autouse=True)
def _their_key(settings):
    settings.SECRET_KEY = SECRET_KEY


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

    browser = client_for(game.reader)
    for page in "", f"replay/{table.version // 2 + 1}/":
        assert browser.get(game.url + page).status_code == 200

    for code in shown.get("seat_links", ()):
        seat_links.take(code, make_person("Nia"))
        game = StoredGame(game.id)

    if table.is_running:
        for seat in game.view().waits_for:
            game.move(seat, "come_back")
        while game.engine.state.pause:
            game.move(game.view().unready[0], "ready")
        play_out(game)
        assert game.table.status == Status.FINISHED
        assert game.view().winners
        assert rebuild.matches_log(game.table)


@pytest.mark.parametrize("archive", [NEWEST], indirect=True, scope="module")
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


@pytest.mark.parametrize("archive", [NEWEST], indirect=True, scope="module")
def test_the_newest_set_has_a_stand_in_for_every_reason(archive):
    engines = [table.load_engine() for table in Table.objects.filter(status=Status.PLAYING)]
    assert {one.reason for it in engines for one in it.state.stand_ins.values()} == set(Reason)


@pytest.mark.parametrize("archive", [WITH_A_CLUB], indirect=True, scope="module")
def test_a_stored_club_keeps_its_results_and_goes_on(archive, time_machine, later):
    club = Club.objects.get()
    over, running = (club.seasons.get(status=status) for status in ("finished", "running"))
    time_machine.move_to(running.timed_from, tick=False)
    keep_alive()
    champion = over.entries.get(is_champion=True).member
    assert records(club)[champion.name][:2] == (1, 1)
    browser = client_for(champion.person)
    for page in club, over, running:
        assert champion.name in browser.get(page.get_absolute_url()).text

    posted = Table.objects.get(pk=club.games.get(stage=ClubGame.Stage.OPEN).table_id)
    assert club_tables.sit(posted.pk, club.members.get(is_organizer=True).person).is_running
    tables_of(running)[0].finish(champion.person)
    assert records(club)[champion.name][:2] == (2, 2)
    to_next_round(running, later)
    assert (running.round, len(tables_of(running))) == (2, 1)


@pytest.mark.parametrize("archive", [WITH_A_CLUB], indirect=True, scope="module")
def test_stored_invitations_and_emailed_links_still_work(archive, time_machine, client):
    held = Invitation.objects.get(status="held")
    time_machine.move_to(held.table.changed_at, tick=False)
    keep_alive()
    assert "invites you" in client_for(held.person).get("/").text
    assert lobby.join(held.table_id, held.person).is_running
    calls = Notice.objects.filter(is_open=True, key__endswith=":ask").exclude(action_path="")
    call = calls.filter(topic=str(ClubGame.objects.get(stage="playing").table_id)).get()
    assert client.get(call.mail_path).status_code == 200
    assert client.post(call.action_path).status_code == 200
    assert not Notice.objects.get(pk=call.pk).is_open


@pytest.mark.parametrize("archive", [min(SETS), NEWEST], indirect=True, scope="module")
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
