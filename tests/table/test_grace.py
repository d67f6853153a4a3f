from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.table.grace import QuietHours, deadline_after, running_time
from tests.table.bench import TURNIP, Bench


def nights_in(zone):
    return QuietHours(zone, time(22), time(8))


@pytest.mark.parametrize(
    ("zone", "start", "hours", "deadline"),
    [
        ("Europe/Berlin", "2027-03-01 09:00", 8, "2027-03-01 17:00"),
        ("Europe/Berlin", "2027-03-01 14:00", 8, "2027-03-01 22:00"),
        ("Europe/Berlin", "2027-03-01 20:00", 8, "2027-03-02 14:00"),
        ("Asia/Kolkata", "2027-03-01 03:00", 12, "2027-03-01 20:00"),
        ("Europe/Berlin", "2027-03-01 12:00", 48, "2027-03-04 18:00"),
        # Nights of nine and of eleven hours.
        ("Europe/Berlin", "2027-03-27 20:00", 8, "2027-03-28 14:00"),
        ("America/New_York", "2027-11-06 20:00", 8, "2027-11-07 14:00"),
    ],
)
def test_a_clock_does_not_run_at_night(zone, start, hours, deadline):
    start, deadline = (
        datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        for text in (start, deadline)
    )
    assert deadline_after(start, timedelta(hours=hours), nights_in(zone)) == deadline


@given(
    start=st.datetimes(datetime(2027, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    zone=st.sampled_from(["UTC", "America/Santiago", "Australia/Lord_Howe", "Europe/London"]),
    dusk=st.integers(0, 23),
    length=st.integers(0, 10),
    hours=st.integers(1, 48),
)
def test_a_clock_runs_for_exactly_its_time(start, zone, dusk, length, hours):
    quiet, allowed = (
        QuietHours(zone, time(dusk), time((dusk + length) % 24)),
        timedelta(hours=hours),
    )
    assert running_time(start, deadline_after(start, allowed, quiet), quiet) == allowed


def test_each_bidder_has_their_own_night():
    quiet = {0: nights_in("UTC"), 1: nights_in("Asia/Tokyo")}
    bench = Bench(2, turn_hours=8, grace=True, quiet=quiet)
    bench.roll(0, TURNIP)
    bench.move(0, "decline")
    assert (bench.left(0), bench.left(1)) == (timedelta(hours=8), timedelta(hours=18))


def test_quiet_hours_are_fixed_when_a_clock_starts():
    quiet = {0: nights_in("UTC")}
    bench = Bench(2, turn_hours=8, grace=True, quiet=quiet)
    quiet[0] = nights_in("Asia/Tokyo")
    bench.roll(0, TURNIP)
    assert bench.left(0) == timedelta(hours=8)


def test_without_the_option_clocks_run_all_night():
    bench = Bench(2, turn_hours=12, quiet={0: nights_in("UTC")})
    assert bench.left(0) == timedelta(hours=12)
