"""The check runs in a browser, on games that the server really played."""

import json
import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.models import Event, Table
from games.rulesets.chance import FairChance, commitment
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.registry import RULESETS
from games.table.terms import Mode
from tests.recap.played import Played, facts_of
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import open_lobby

PASSED, FAILED = "Nothing was altered", "This game fails the check"
SEEDS = [f"seed {number}" for number in range(30)]


def check(page, record):
    """The verdict on a file, and the findings that failed."""
    text = record if isinstance(record, str) else json.dumps(record)
    page.evaluate("document.querySelector('[data-verdict]').replaceChildren()")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("#file", file)
    heading = page.locator("[data-verdict] h2")
    expect(heading).to_have_text(re.compile("^(?!Checking)"))
    return heading.inner_text(), " ".join(page.locator("li.bad:visible").all_inner_texts())


@pytest.fixture
def checker(site, phone):
    page = phone()
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(f"{site}/dice/")
    return page


def first_with(games, *names):
    """The first game in which all of these happened, so that tuning a game breaks no test here."""
    for game in games:
        record = game.finish().record()
        if all(facts_of(record, name) for name in names):
            return game
    raise AssertionError(f"no game had all of {names}")


def altered(record, change):
    copy = json.loads(json.dumps(record))
    change(copy)
    return copy


def last(record, name):
    return facts_of(record, name)[-1][1]


def drop(record, move, renumber=False):
    record["moves"].remove(move)
    if renumber:
        record["move_count"] -= 1
        for number, later in enumerate(record["moves"], 1):
            later["number"] = number


def reseed(record):
    record["dice"].update(seed="other", seed_hash=commitment("other"))


def other_roll(fact):
    fact["dice"][0] = fact["dice"][0] % 6 + 1


def test_the_board_game_passes_and_any_change_fails(checker):
    games = (Played(6, seed, rules={"quick_deal": True}).play(700) for seed in SEEDS)
    record = first_with(games, "rolled_for_rent", "pass_returned").record()
    assert check(checker, record) == (PASSED, "")
    assert f"Rolls: {len(facts_of(record, 'rolled') + facts_of(record, 'rolled_for_rent'))}." in (
        checker.inner_text("[data-findings]")
    )
    rolls = [move for move, _fact in facts_of(record, "rolled")]
    changes = [
        (lambda it: other_roll(last(it, "rolled")), f"Move {rolls[-1]['number']} shows"),
        (lambda it: other_roll(last(it, "rolled_for_rent")), "but the seed gives"),
        (lambda it: last(it, "card_drawn").update(card=16), "shows 16, but"),
        (lambda it: last(it, "dealt")["deeds"].reverse(), "Move 1 shows"),
        (lambda it: drop(it, it["moves"][6]), "Move 7 is missing"),
        (lambda it: drop(it, it["moves"][-1]), "is missing"),
        (lambda it: drop(it, rolls[3], renumber=True), "but the seed gives"),
        (lambda it: drop(it, rolls[-1], renumber=True), "its moves account for"),
        (lambda it: it["dice"].update(seed="other"), "does not match"),
        (reseed, "but the seed gives"),
        (lambda it: it["dice"]["nonces"][2].update(nonce="mine"), "but the seed gives"),
        (lambda it: it["dice"]["nonces"][0].update(seat=9), "The seating does not"),
        (lambda it: it["moves"].insert(5, None), "Move 6 is missing"),
    ]
    for change, reason in changes:
        verdict, reasons = check(checker, altered(record, change))
        assert (verdict, reason in reasons) == (FAILED, True), (reason, reasons)
    check_page(checker, "dice-failed")
    for junk in "", "[1", "null", '{"format": "rentparty-game/1", "game": "constructor"}':
        assert check(checker, junk) == ("Nothing was checked", "")


def test_a_party_passes_and_another_queue_of_lots_fails(checker):
    record = Played(3, SEEDS[0], preset="party").play(700).finish().record()
    assert len(facts_of(record, "market_opened")) > 1
    assert check(checker, record) == (PASSED, "")
    for name in "lots_shuffled", "market_opened":
        forged = altered(record, lambda it, name=name: facts_of(it, name)[0][1]["lots"].reverse())
        verdict, reasons = check(checker, forged)
        assert (verdict, "Move 1 shows" in reasons) == (FAILED, True), reasons


def landlords(seed, room):
    """Seat 1 gives its actions to seat 3, who leaves: the discards then depend on a secret."""
    game = Played(6, seed, game="landlords", **room).play(40)
    if cards := [card for card in game.view(1).game.hand if card in ACTIONS][:2]:
        game.move(1, "offer", to=3, clauses=[{"clause": "give", "by": 1, "cards": cards}])
        game.move(3, "accept", by=1)
        game.move(3, "forfeit")
    return game.play(2000)


@pytest.mark.parametrize("room", [*({"mode": mode} for mode in Mode), {"preset": "quick"}], ids=str)
def test_landlords_passes_and_any_change_fails(checker, room):
    games = (landlords(seed, room) for seed in SEEDS)
    game = first_with(games, "left", "reshuffled", "stolen", "turned_over")
    record = game.record()
    assert check(checker, record) == check(checker, game.record(4)) == (PASSED, "")
    for change in [
        lambda it: last(it, "drew").update(cards=["ace"]),
        lambda it: last(it, "action_played").update(card="ace"),
        lambda it: last(it, "stolen").update(card="ace"),
        lambda it: last(it, "turned_over").update(property="castle-1"),
        lambda it: last(it, "policy_turned").update(policy="free_beer"),
        lambda it: last(it, "dealt")["properties"].reverse(),
        lambda it: it["moves"][0]["disclosed"]["actions"].pop(),
    ]:
        assert check(checker, altered(record, change))[0] == FAILED


@pytest.mark.parametrize("key", RULESETS)
def test_an_event_dropped_from_the_database_fails_at_the_table(site, phone, key):
    game = Played(game=key).play(40).finish()
    page = phone(game.people[0])
    page.goto(f"{site}{game.url}dice/")
    expect(page.locator("[data-verdict]")).to_contain_text(PASSED)
    Event.objects.filter(table=game.id, number=2).delete()
    page.reload()
    expect(page.locator("[data-verdict]")).to_contain_text(FAILED)


def test_the_browser_remembers_the_hash_and_its_own_nonce(site, phone):
    table, guest = open_lobby(1), make_person("Ben")
    page = phone(guest)
    page.goto(table.invite_url)
    page.get_by_role("button", name="Sit down").click()
    page.wait_for_url(f"**{table.get_absolute_url()}")
    nonce = table.seats.get(person=guest).nonce
    # A server that swaps both before the start gives a game that is sound in itself.
    Table.objects.filter(pk=table.pk).update(seed="loaded")
    table.seats.filter(person=guest).update(nonce="loaded")
    page.reload()
    page.goto(f"{site}/dice/")
    game = Played.started(table).play(10).finish()
    page.goto(f"{site}{game.url}dice/")
    expect(page.locator("[data-verdict]")).to_contain_text(FAILED)
    expect(page.locator("li.bad")).to_contain_text([table.seed_hash, nonce])


def test_the_worked_example(checker, capsys):
    manual = (settings.ASSETS_DIR / "docs" / "dice.md").read_text()
    code, printed = re.search(r"```python\n(.*?)```.*?```\n(.*?)```", manual, re.S).groups()
    exec(code, names := {})
    lines = capsys.readouterr().out.splitlines()
    assert lines == printed.splitlines()

    seed, nonces, players = names["seed"], names["nonces"], ["Ada", "Ben", "Cleo"]
    chance, deck = FairChance(seed, nonces), [*range(16)]
    expected = [chance.shuffled(players), chance.shuffled(deck), chance.shuffled(deck)]
    expected.append(list(chance.dice()))
    assert [line.split(" ", 1)[1] for line in lines] == [commitment(seed), *map(str, expected)]
    in_browser = checker.evaluate(
        """async ([seed, nonces, players, deck]) => {
          const chance = new (await import("/static/js/dice/chance.js")).Chance(seed, nonces);
          return [...[players, deck, deck].map((items) => chance.shuffled(items)), chance.dice()];
        }""",
        [seed, nonces, players, deck],
    )
    assert in_browser == expected
