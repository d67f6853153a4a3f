"""How particular turns are told."""

from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import facts as cards
from games.rulesets.rent_party import RENT_PARTY, facts
from games.table import news
from games.table.facts import LeadTaken
from games.table.standings import in_a_sentence, standings
from games.table.turning_points import turning_points
from games.table.view import seen
from tests.table.bench import PLAIN, TURNIP, Bench

NAMES = ["Ada", "Bo", "Cy"]
OLD_MARKET = (6, 8, 9)


def words(sentence, reader):
    return sentence.for_reader(reader).render(NAMES.__getitem__)


def moves_of(bench):
    ruleset, entries = bench.engine.ruleset, bench.engine.entries
    return {number: seen(ruleset, entry, None) for number, entry in enumerate(entries, 1)}


def log(bench, reader):
    """Without the line about the start."""
    moves, ruleset = moves_of(bench), bench.engine.ruleset
    passages = [[moves[number] for number in numbers] for numbers in news.passages(moves)[1:]]
    lines = [news.line(news.news_in_moves(ruleset, passage), reader) for passage in passages]
    return [" ".join(words(one.sentence, reader) for one in line) for line in lines if line]


def table(cash=(1500, 1500, 1500), owners=None, houses=None, at=0):
    """Ada is to roll."""
    bench = Bench(3)
    game = bench.game
    game.cash[:], game.at[0] = cash, at
    for space, seat in (owners or {}).items():
        game.owners[space], game.houses[space] = seat, (houses or {}).get(space, 0)
    bench.engine.record([])
    return bench


def test_a_turn_is_one_line_to_each_of_its_readers():
    bench = table(owners={6: 1, 8: 1, 9: 1}, houses={6: 3}, cash=(3500, 1500, 1500))
    bench.roll(0, TURNIP)
    assert log(bench, 0) == ["You paid Bo 270 at Turnip Street."]
    assert log(bench, 1) == ["Ada paid you 270 at Turnip Street."]
    assert log(bench, 2) == log(bench, None) == ["Ada paid Bo 270 at Turnip Street."]


def test_a_stop_is_told_until_something_comes_of_it_and_a_set_leads():
    bench = table(owners={8: 0, 9: 0})
    bench.roll(0, TURNIP)
    assert log(bench, 0) == ["You rolled 6 and landed on Turnip Street."]
    bench.move(1, "offer", to=2, give={"cash": 5})
    bench.move(0, "buy")
    for space in (*OLD_MARKET, 6):
        bench.move(0, "build", space=space)
    bench.move(0, "undo")
    assert log(bench, 1) == [
        "Ada completed Old Market! Ada bought Turnip Street for 100. "
        "Ada built 3 houses on Old Market for 150."
    ]


def test_a_rent_takes_the_lead():
    bench = table(owners={6: 1, 8: 1, 9: 1}, houses={6: 3}, cash=(2100, 1500, 1500))
    bench.roll(0, TURNIP)
    assert log(bench, 0) == ["You paid Bo 270 at Turnip Street. Bo took the lead from you."]


def test_a_salary_takes_no_lead_even_beside_a_rent():
    bench = table(owners={5: 2, 15: 2}, cash=(1500, 1600, 500), at=39)
    bench.roll(0, TURNIP)
    assert bench.game.cash[0] == 1650
    assert not bench.facts(LeadTaken)


def test_a_rent_that_only_undoes_a_salary_takes_no_lead():
    bench = table(owners={5: 1, 15: 1, 25: 1}, cash=(1500, 1000, 500), at=39)
    bench.roll(0, TURNIP)
    assert bench.game.cash[:2] == [1600, 1100]
    assert not bench.facts(LeadTaken)


def test_own_news_counts_double_and_a_kind_does_not_crowd_out_the_rest():
    def rent(payer, amount):
        return facts.Paid(payer, 1, amount, "rent", 6)

    happened = [rent(2, 300), rent(0, 200), rent(2, 280), facts.SetCompleted(2, 6)]
    ranked = news.ranked(news.news_in(RENT_PARTY, happened), 0)
    assert [one.facts[0] for one in ranked] == [happened[at] for at in (1, 3, 0, 2)]


def test_a_set_is_a_turning_point_by_what_it_went_on_to_earn():
    bench = table(owners={8: 0, 9: 0}, cash=(3000, 1500, 1500))
    bench.roll(0, TURNIP)
    bench.move(0, "buy")

    def points():
        found = turning_points(RENT_PARTY, moves_of(bench), {})
        return [[words(it, 1) for it in (one.point.title, *one.point.story)] for one in found]

    assert points() == []
    for space in OLD_MARKET * 3:
        bench.move(0, "build", space=space)
    bench.move(0, "end_turn")
    bench.roll(1, TURNIP)
    assert points() == [
        ["Ada completes Old Market", "The set went on to take 270 in rent."],
        ["You pay 270", "You paid Ada 270 at Turnip Street."],
    ]


def test_a_policy_is_told_by_what_it_does_to_the_reader():
    decided = cards.PolicyDecided("bed_tax", True, 5, 3, swings=(-2, 6, 0))
    [one] = news.news_in(LANDLORDS, [decided])
    assert [words(one.sentence, reader) for reader in (0, 2)] == [
        "Bed Tax passed, 5 to 3. It cuts your rent by 2.",
        "Bed Tax passed, 5 to 3. It raises Bo’s rent by 6.",
    ]


def test_standings_share_places_and_put_a_leaver_last():
    bench = table(cash=(1500, 1700, 1700))

    def told():
        ranking = standings(RENT_PARTY, bench.view())
        sentences = [words(in_a_sentence(ranking, reader), reader) for reader in (0, 1, None)]
        return [(one.seat, one.place) for one in ranking], sentences

    assert told() == (
        [(1, 1), (2, 1), (0, 3)],
        [
            "You’re third, 200 behind Bo and Cy.",
            "You share the lead with Cy.",
            "Bo and Cy share the lead.",
        ],
    )
    bench.roll(0, PLAIN)
    bench.move(2, "forfeit")
    assert told() == (
        [(1, 1), (0, 2), (2, 3)],
        ["You’re second, 200 behind Bo.", "You lead Ada by 200.", "Bo leads Ada by 200."],
    )
