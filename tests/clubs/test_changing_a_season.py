from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.actions import sweeping
from tests.api.client import ApiClient
from tests.clubs.helpers import make_club, make_season, tables_of, to_next_round
from tests.support.people import client_for

pytestmark = pytest.mark.django_db


def change(season, person, **changes):
    answer = ApiClient(person).post(f"seasons/{season.pk}/change", changes)
    season.refresh_from_db()
    return answer.status_code


def test_the_form_renames_it_and_moves_its_start(later):
    club, people = make_club(2)
    season = make_season(club, people, start=False, starts_in_days=3, final=True)
    form = {"title": " Cup ", "rounds": "6 ", "days_between": 10, "table_size": 3}
    for start, days in ("", 3), (7, 7), (0, None):
        url = f"{season.get_absolute_url()}change/"
        assert client_for(people[0]).post(url, form | {"starts_in_days": start}).status_code == 302
        season.refresh_from_db()
        assert season.wake_at == (days and timezone.now() + timedelta(days=days))
    plan = season.name, season.rounds, season.days_between, season.table_size, season.has_final
    assert plan == ("Cup", 6, 10, 3, False)


def test_a_change_begins_with_the_next_round(later):
    club, people = make_club(4)
    season = make_season(club, people, days_between=1)
    deadline = season.deadline
    assert change(season, people[0], table_size=2, days_between=3) == 200
    assert (season.deadline, len(tables_of(season))) == (deadline, 1)
    to_next_round(season, later)
    assert (season.deadline, len(tables_of(season))) == (deadline + timedelta(days=3), 2)
    for wrong in {"rounds": 1}, {"rounds": 31}, {"table_size": 1}, {"title": " "}:
        assert change(season, people[0], **{"title": "Cup"} | wrong) == 400
    assert change(season, people[0], starts_in_days=1) == 409
    assert (season.name, season.rounds) == ("Season 1", 5)


def test_a_round_can_be_added_while_the_last_overruns(later):
    club, people = make_club(2)
    season = make_season(club, people, rounds=1, days_between=1)
    to_next_round(season, later)
    change(season, people[0], rounds=2)
    later(seconds=1, sweep=False)
    sweeping.sweep()
    assert len(tables_of(season, 2)) == 1


def test_dropping_what_is_left_ends_it_and_then_only_its_name_can_change():
    club, people = make_club(2)
    season = make_season(club, people, final=True)
    tables_of(season)[0].finish(people[1])
    assert change(season, people[0], rounds=1, final=False) == 200
    assert season.entries.get(is_champion=True).member.name == "Ben"
    assert [change(season, people[0], **one) for one in ({"rounds": 2}, {"final": True})] == [
        409
    ] * 2
    client_for(people[0]).post(f"{season.get_absolute_url()}change/", {"title": "Cup"})
    season.refresh_from_db()
    assert (season.name, season.status) == ("Cup", "finished")
