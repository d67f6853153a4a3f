"""What holds of the news through whole games."""

from collections import Counter

import pytest

from games.rulesets.phrase import Phrase, Who
from games.table import news
from games.table.facts import LeadTaken
from games.table.turning_points import MOST, turning_points
from games.table.view import seen
from tests.news.games import GAMES, SEATS, SENSIBLE, log_of

every_game = pytest.mark.parametrize("key", GAMES, ids=lambda key: "-".join(map(str, key)))

CAN_TURN_A_GAME = {
    "rent_party": {"Paid rent", "Traded", "SetCompleted", "LotSold", "WentOut", "LeadTaken"},
    "landlords": {"PolicyDecided", "DealStruck", "WordJudged", "Left", "LeadTaken"},
}
CAN_TAKE_THE_LEAD = {
    "rent_party": {"Paid rent", "Traded", "Inherited"},
    "landlords": {"Paid debt", "Paid share", "WordJudged", "PolicyDecided"},
}


def kind(fact):
    name = type(fact).__name__
    return f"Paid {fact.reason}" if name == "Paid" else name


def named_in(value):
    if isinstance(value, Who):
        return {value.seat}
    if isinstance(value, Phrase):
        template = value.template + (value.plural or "")
        value = [part for key, part in value.values.items() if f"{{{key}}}" in template]
    return set().union(*map(named_in, value)) if isinstance(value, list | tuple) else set()


@every_game
def test_nobody_reads_their_own_name(key):
    log = log_of(key)
    for reader in range(SEATS):
        moves = {at: seen(log.ruleset, one, reader) for at, one in enumerate(log.entries, 1)}
        told = [one.sentence for one in news.news_through(log.ruleset, moves)]
        for sentence in (*told, *(step for move in moves.values() for step in move.story)):
            own = sentence.for_reader(reader)
            assert reader not in named_in(own), own.render()


@every_game
def test_a_salary_a_draw_or_a_purchase_is_never_a_turning_point(key):
    log = log_of(key)
    points = turning_points(log.ruleset, log.moves, log.leaders)
    assert {kind(one.fact) for one in points} <= CAN_TURN_A_GAME[key[0]]
    assert len({one.move for one in points}) == len(points) <= MOST
    for one in points:
        story = " ".join(sentence.render() for sentence in one.point.story)
        assert story
        assert not {"salary", "drew", "bought", "card", "collected", "auction"} & set(
            story.split() if kind(one.fact) != "DealStruck" else ()
        ), story


@every_game
def test_the_lead_is_reported_only_when_it_was_won_from_another_player(key):
    log = log_of(key)
    for number, move in log.moves.items():
        for lead in (fact for fact in move.facts if isinstance(fact, LeadTaken)):
            assert lead.seat == log.leaders[number] != log.leaders[number - 1]
            assert CAN_TAKE_THE_LEAD[key[0]].intersection(map(kind, move.facts))


def test_the_games_have_turning_points_and_leads_that_are_not_told():
    points, told, changed = Counter(), Counter(), Counter()
    for key in GAMES:
        log = log_of(key)
        found = turning_points(log.ruleset, log.moves, log.leaders)
        assert found or key not in SENSIBLE
        points.update(kind(one.fact) for one in found)
        for number, move in list(log.moves.items())[1:]:
            changed[key[0]] += log.leaders[number] != log.leaders[number - 1]
            told[key[0]] += LeadTaken in map(type, move.facts)
    assert points.keys() >= {*CAN_TURN_A_GAME["rent_party"] - {"Traded"}, "PolicyDecided", "Left"}
    assert all(0 < told[game] < changed[game] / 2 for game in CAN_TURN_A_GAME)


@every_game
def test_the_log_has_no_line_for_an_offer_or_a_turn_that_begins(key):
    log = log_of(key)
    for numbers in news.passages(log.moves):
        happened = news.news_in_moves(log.ruleset, [log.moves[number] for number in numbers])
        for reader in (None, 0):
            told = {kind(one.facts[-1]) for one in news.line(happened, reader)}
            assert not told & {"OfferMade", "OfferClosed", "TurnBegan", "Drew", "Paid salary"}


@every_game
def test_news_can_be_told_again_from_its_own_facts(key):
    """A table's headlines are stored as nothing else."""
    log = log_of(key)
    for move in log.moves.values():
        for one in news.news_in(log.ruleset, move.facts):
            assert news.news_in(log.ruleset, one.facts) == [one]
