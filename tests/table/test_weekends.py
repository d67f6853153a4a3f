import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.models import Table
from games.rulesets.landlords import LANDLORDS
from games.rulesets.rent_party import RENT_PARTY
from games.table.grace import QuietHours, deadline_after, running_time, weekends_in
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.support.people import make_person
from tests.support.tables import Game
from tests.table.bench import Bench

BERLIN = "Europe/Berlin"


def at(text, zone=BERLIN):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)


FRIDAY_NOON, MONDAY_NOON = at("2027-03-05 12:00"), at("2027-03-08 12:00")


@pytest.mark.parametrize(
    ("zone", "start", "deadline"),
    [
        (BERLIN, "2027-03-04 12:00", "2027-03-05 12:00"),
        (BERLIN, "2027-03-05 12:00", "2027-03-08 12:00"),
        (BERLIN, "2027-03-07 23:00", "2027-03-09 00:00"),
        ("Pacific/Auckland", "2027-03-06 00:00", "2027-03-09 00:00"),
        # Weekends of 47 and of 49 hours, and one whose Sunday has no midnight.
        (BERLIN, "2027-03-26 12:00", "2027-03-29 12:00"),
        ("America/New_York", "2027-11-05 12:00", "2027-11-08 12:00"),
        ("America/Santiago", "2027-09-03 12:00", "2027-09-06 12:00"),
    ],
)
def test_a_day_on_the_clock_skips_the_weekend(zone, start, deadline):
    found = deadline_after(at(start, zone), timedelta(hours=24), weekends_in(zone))
    assert found == at(deadline, zone)


@given(
    hour=st.integers(0, 24 * 14),
    zone=st.sampled_from([BERLIN, "Asia/Tokyo", "America/Los_Angeles"]),
    dusk=st.integers(0, 23),
    hours=st.integers(1, 48),
)
def test_nights_and_weekends_that_overlap_count_once(hour, zone, dusk, hours):
    quiet = QuietHours(zone, time(dusk), time((dusk + 10) % 24), BERLIN)
    start = due = at("2027-04-05 00:00") + timedelta(hours=hour)
    left = hours
    while left:
        is_night = (due.astimezone(ZoneInfo(zone)).hour - dusk) % 24 < 10
        left -= not (is_night or due.astimezone(ZoneInfo(BERLIN)).weekday() >= 5)
        due += timedelta(hours=1)
    assert deadline_after(start, timedelta(hours=hours), quiet) == due
    assert running_time(start, due, quiet) == timedelta(hours=hours)


@pytest.mark.parametrize("ruleset", [RENT_PARTY, LANDLORDS])
def test_no_clock_runs_out_at_a_weekend_and_an_outage_then_costs_nothing(ruleset):
    bench = Bench(2, ruleset=ruleset, now=FRIDAY_NOON, weekend_zone=BERLIN)
    bench.wait(hours=20)
    bench.outage(hours=10)
    assert bench.view(0).deadline == MONDAY_NOON
    assert bench.rebuilt() == (bench.table, bench.game)


def test_a_final_call_stands_still_too():
    bench = Bench(2, now=FRIDAY_NOON - timedelta(days=14), weekend_zone=BERLIN)
    bench.all_move("pause")
    bench.wait(days=14)
    bench.move(0, "ready")
    bench.move(0, "final_call")
    assert bench.view().deadline == MONDAY_NOON + timedelta(days=1)


def test_a_demo_has_no_weekends():
    assert Bench(2, now=FRIDAY_NOON, weekend_zone=BERLIN, speed=2).left(0) == timedelta(hours=12)


@pytest.mark.django_db
def test_the_reminder_comes_on_monday(time_machine):
    time_machine.move_to(FRIDAY_NOON, tick=False)
    game = Game(2, weekend_zone=BERLIN)
    notice = Notice.objects.get(person=game.people[0], waiting=True)
    assert notice.deadline == MONDAY_NOON
    assert notice.reminders == [at("2027-03-08 06:00").timestamp()]


@pytest.mark.django_db
def test_the_form_takes_the_hosts_zone_and_its_estimate_allows_for_weekends():
    client, room = Client(), {"name": "Ada", "pace": "24", "preset": "quick"}
    client.cookies["tz"] = "America/New_York"
    usual = client.post("/new/estimate/", room).text
    room["weekends_off"] = "on"
    longer = client.post("/new/estimate/", room).text
    assert int(re.search(r"\d+", longer)[0]) > int(re.search(r"\d+", usual)[0])
    assert "Weekends off (New York)" in client.post("/new/", room, follow=True).text
    assert Table.objects.get().weekend_zone == "America/New_York"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("body", "zone"),
    [
        ({"weekends_off": True}, "Asia/Tokyo"),
        ({"weekend_zone": BERLIN}, BERLIN),
        ({"weekends_off": True, "mode": "live"}, None),
        ({"weekend_zone": "../../etc"}, "invalid"),
    ],
)
def test_the_api_takes_a_zone_or_the_hosts(body, zone):
    view = ApiClient(make_person(time_zone="Asia/Tokyo")).post("tables", body).json()
    assert view.get("error", view.get("weekend_zone")) == zone
