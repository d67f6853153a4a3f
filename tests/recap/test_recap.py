from itertools import pairwise

import pytest
from django.utils.html import strip_tags

from games.actions import history
from games.models import Event, Seat
from games.pages.recap import chart, finale
from games.pages.recap.story import Recap, Step, recap_of
from games.pages.registry import GAME_PAGES
from games.pages.table_info import TableInfo
from tests.recap.played import Played

pytestmark = pytest.mark.django_db


def steps(*scores):
    """One to a round. None is a seat that is out."""
    return [
        Step(at + 1, at, [it or 0 for it in row], [seat for seat, it in enumerate(row) if it])
        for at, row in enumerate(scores)
    ]


def test_best_deed_and_biggest_rent(dice):
    game = Played(4)
    for seat, roll, buys in (0, (1, 2), True), (1, (2, 3), True), (2, (1, 2), 0), (3, (2, 3), 0):
        dice(roll)
        game.move(seat, "roll")
        if buys:
            game.move(seat, "buy")
    table = game.finish().table
    best, biggest = recap_of(TableInfo.of(table)).highlights
    assert best.text.render().endswith("took 25 in rent from one visit.")
    assert biggest.text.render().startswith("Seat 1 charged Seat 3 25 at ")
    assert "25 at Train Station" in strip_tags(game.regions(biggest.move)["move"])


def finish_in_view(game):
    """Or “Since you left” would read the log too, for whatever a player had missed."""
    version = game.finish().table.version
    Seat.objects.update(seen_version=version, left_version=version)


@pytest.mark.parametrize("key", GAME_PAGES)
def test_the_final_screen_has_it_and_reads_the_log_once(key, monkeypatch):
    game = Played(game=key).play(80)
    assert "recap.css" not in game.get("").text
    finish_in_view(game)
    walks, walk = [], history.walk
    monkeypatch.setattr(history, "walk", lambda *it: walks.append(it) or walk(*it))
    for seat in range(3):
        assert game.get("", seat).text.count("<polyline") == 3
    assert len(walks) == 1


def test_a_long_game_reads_its_log_only_when_the_recap_is_asked_for(monkeypatch):
    monkeypatch.setattr(finale, "LONG_GAME", 50)
    game = Played().play(80)
    assert "<polyline" not in game.get("?sheet=recap").text
    finish_in_view(game)
    walks, walk = [], history.walk
    monkeypatch.setattr(history, "walk", lambda *it: walks.append(it) or walk(*it))
    assert 'href="?sheet=recap"' in game.get("").text
    assert not walks
    assert game.get("?sheet=recap").text.count("<polyline") == 3


def test_the_chart_runs_from_the_deal_to_the_final_scores():
    game = Played().play(150).finish()
    rounds = recap_of(TableInfo.of(game.table)).rounds
    assert [step.round for step in rounds] == [*range(game.view().game.round + 1)]
    assert (rounds[0].scores, rounds[-1].scores) == ([1500] * 3, game.view().game.net_worth)


def test_a_damaged_log_leaves_the_result_standing():
    game = Played().play(20).finish()
    Event.objects.filter(table=game.id, number=4).delete()
    page = game.get("").text
    assert "Check the dice" in page
    assert "<polyline" not in page


def test_a_net_worth_below_zero_is_drawn_there():
    drawn = chart.chart(Recap(steps((1000, 1000), (3000, -1000)), [], [], []))
    assert drawn.lines[1].end[1] == drawn.scores[-1000] > drawn.scores[0]


@pytest.mark.parametrize("rounds", [1, 2, 11, 49, 700])
def test_tokens_never_cover_each_other_or_leave_the_chart(rounds):
    drawn = chart.chart(Recap(steps(*[(1500,) * 6] * rounds), [], [], []))
    heights = sorted(line.token[1] for line in drawn.lines)
    assert all(low - high >= chart.BADGE for high, low in pairwise(heights))
    assert 10 <= heights[0] < heights[-1] <= chart.BOTTOM
    assert len(drawn.rows) <= chart.MOST_ROWS
    assert drawn.rows[-1].round == rounds - 1
