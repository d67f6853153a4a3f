"""Over whole random games, any stretch of the log is accounted for in full."""

from contextlib import suppress
from functools import cache
from itertools import pairwise
from operator import sub
from random import Random

import pytest

from games.pages.absence import UNNAMED, sum_up
from games.pages.registry import GAME_PAGES
from games.rulesets.base import Forfeit, RuleViolation
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party.moves import Bundle, Offer
from games.rulesets.rent_party.worth import deeds_of
from games.table import codec, play
from games.table.engine import Entry, How, TableEngine, apply_facts
from games.table.facts import Restored, SeatsPutBack
from games.table.news import news_in
from games.table.state import TableState
from games.table.view import seen
from tests.landlords.random_play import any_move
from tests.table.bench import NOON, Bench

SEATS, MOST_STEPS = 4, 400
LAST_ROUND = 30
"""A game with no limit of its own is called off after it."""
PRESETS = [(game, preset) for game in RULESETS for preset in RULESETS[game].presets]
ALWAYS_NEWS = {"Traded", "DealStruck", "OfferClosed", "Struck", "WentOut", "Left", "GameEnded"}


def any_board_move(random, engine):
    game, (seat, other) = engine.game, random.sample(engine.still_in, 2)
    if random.random() < 0.1:
        held = [deeds_of(game, one) for one in (seat, other)]
        sides = [
            Bundle(
                cash=random.choice([0, 0, 60]), deeds=tuple(random.sample(deeds, len(deeds) // 2))
            )
            for deeds in held
        ]
        return seat, Offer(other, *sides)
    seat = random.choice([seat, *engine.ruleset.awaited(game) * 4])
    listed = [move for move in engine.ruleset.legal(game, seat) if move != Forfeit()]
    return seat, random.choice([*listed[:1] * len(listed), *listed] or [None])


@cache
def random_game(game, preset):
    """Moves of every kind, missed deadlines and a leaver, and then safe moves to the end."""
    random, ruleset = Random(f"{game} {preset}"), RULESETS[game]
    bench = Bench(SEATS, ruleset=ruleset, preset=preset, seed=7)
    engine = bench.engine
    for step in range(MOST_STEPS):
        if engine.over:
            return bench
        if step % 70 == 69:
            bench.wait(hours=40)
            continue
        if step == MOST_STEPS // 2:
            seat, move = engine.still_in[-1], Forfeit()
        elif game == "landlords":
            seat, move = any_move(random, engine.game)
        else:
            seat, move = any_board_move(random, engine)
        if move:
            with suppress(RuleViolation):
                play.move(engine, seat, move, bench.view(seat).decision)
    while not engine.over and engine.ruleset.progress(engine.game)[0] <= LAST_ROUND:
        seat = next(iter(engine.asks))
        play.move(engine, seat, ruleset.safe_move(engine.game, seat), bench.view(seat).decision)
    if not engine.over:
        bench.all_move("call_it_a_day")
    return bench


def engine_after(bench, count):
    ruleset = bench.engine.ruleset
    state, game = TableState.blank(SEATS), ruleset.blank(bench.rules, SEATS)
    for entry in bench.engine.entries[:count]:
        apply_facts(ruleset, state, game, entry.facts)
    return TableEngine(ruleset, bench.engine.terms, state, game, chance=None, now=NOON)


def figures(engine, seat):
    view = engine.ruleset.view(engine.game, None)
    if engine.ruleset.key == "landlords":
        return [view.rent[seat]]
    return [view.cash[seat], view.net_worth[seat]]


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_the_lines_add_up_to_the_whole_change(game, preset):
    bench, random = random_game(game, preset), Random(1)
    entries, ruleset = bench.engine.entries, bench.engine.ruleset
    cuts = [1, *sorted(random.sample(range(2, len(entries)), 5)), len(entries)]
    for after, until in [*pairwise(cuts), (1, len(entries))]:
        start, end = engine_after(bench, after), engine_after(bench, until)
        for seat in range(SEATS):
            viewer, missed = random.choice([seat, seat, None]), entries[after:until]
            absence = sum_up(
                GAME_PAGES[game].digest,
                engine_after(bench, after),
                after,
                missed,
                seat=seat,
                viewer=viewer,
            )
            change = [
                now - was for was, now in zip(figures(start, seat), figures(end, seat), strict=True)
            ]
            for column, total in enumerate(absence.totals):
                assert (
                    sum(line.amounts[column] for line in absence.lines) == total == change[column]
                )
            assert absence.totals
            assert UNNAMED not in [line.heading for line in absence.lines]

            told = " ".join(news.sentence.render() for news in absence.news)
            for move in (seen(ruleset, entry, viewer) for entry in missed):
                for fact in (fact for fact in move.facts if is_always_news(fact, seat)):
                    for one in news_in(ruleset, [fact]):
                        assert one.sentence.render() in told


def is_always_news(fact, seat):
    name = type(fact).__name__
    return name in ALWAYS_NEWS and (name != "OfferClosed" or seat in (fact.by, fact.to))


def test_the_games_hold_every_kind_of_news():
    logs = [random_game(*preset).engine.entries for preset in PRESETS]
    kinds = {type(fact).__name__ for log in logs for entry in log for fact in entry.facts}
    assert kinds >= ALWAYS_NEWS | {
        "Mortgaged",
        "Built",
        "LotWon",
        "EstateSeized",
        "Undone",
        "LotSold",
        "TabPaid",
    }


@pytest.mark.parametrize("after", [20, 120])
def test_moves_that_were_undone_for_an_outage_add_up_too(after):
    bench = random_game("rent_party", "quick")
    start, back = engine_after(bench, after), engine_after(bench, 80)
    undoing = [Restored(codec.encode((back.state, back.game))), SeatsPutBack((0,), 80, "")]
    missed = [*bench.engine.entries[after:200], Entry(NOON, None, How.MODERATOR, undoing)]
    change = tuple(map(sub, figures(back, 0), figures(start, 0)))
    absence = sum_up(GAME_PAGES["rent_party"].digest, start, after, missed, seat=0, viewer=0)
    columns = zip(*(line.amounts for line in absence.lines), strict=True)
    assert tuple(map(sum, columns)) == absence.totals == change
    undone = [line for line in absence.lines if "undone" in line.heading.template]
    assert undone == (absence.lines if after > 80 else [])
    assert "back in the game" in absence.news[0].sentence.render()
