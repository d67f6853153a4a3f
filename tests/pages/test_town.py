"""What the board and the players' chips tell at a glance."""

import re
from html import unescape

import pytest

from games.models.sql import seats_at
from games.pages.context import PageRequest
from games.pages.linking import linked
from games.pages.renderer import TableRenderer
from games.pages.rent_party.spaces import PLACES
from games.rulesets.phrase import ENGLISH, Who, phrase
from tests.pages import scenes
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def regions(game, viewer=0):
    return TableRenderer(game.table, seats_at(game.table)).regions(viewer, PageRequest())


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def parts(html, pattern):
    """What follows each match, by the number in it."""
    pieces = re.split(rf'<(?:span|li)[^<>]*"{pattern}', html)[1:]
    return dict(zip(map(int, pieces[::2]), ("<" + piece for piece in pieces[1::2]), strict=True))


def road_ahead(game, viewer=0):
    return parts(regions(game, viewer)["ahead"], r"ahead at-(\d+)")


def test_each_deed_shows_what_it_charges_now_or_else_its_price():
    marks = parts(regions(scenes.crowded())["marks"], r"mark at-(\d+)")
    assert {at: words(marks[at]) for at in (1, 6, 8, 14, 21, 15, 25, 28)} == {
        1: "30 Puddle Lane",  # Two houses.
        6: "100 Turnip Street",  # For sale.
        8: "6 Cobbler’s Yard",
        14: "900 Satchel Street",  # A hotel.
        21: "0 Matinee Mews",  # Mortgaged.
        15: "50",  # One of two stations.
        25: "0",
        28: "≈28",  # Four times the usual roll.
    }
    assert "#houses-2" in marks[1]
    assert "#hotel-set-2" in marks[14]


def test_a_district_says_who_has_it_whole_and_who_is_one_street_short():
    game = Game(3)
    game.rig(owners={1: 0, 3: 0, 6: 1, 8: 1, 9: 2, 11: 0, 13: 1, 37: 1, 39: 2, 5: 0, 15: 0, 25: 0})
    html = regions(game)["marks"]
    signs = parts(html[: html.index('<span class="mark')], r"district set-(\d)")
    assert "whole seat-0" in signs[0]
    assert [number for number, sign in signs.items() if "whole" in sign] == [0]
    close = {n: re.findall(r"close seat-(\d).*?(\d/\d)<", sign) for n, sign in signs.items()}
    assert {number: seats for number, seats in close.items() if seats} == {
        1: [("1", "2/3")],
        7: [("2", "1/2"), ("1", "1/2")],
    }
    marks = parts(html, r"mark at-(\d+)")
    assert [at for at, mark in marks.items() if "wanted" in mark] == [9, 37, 39]
    assert "wanted seat-1" in marks[9]


def test_the_road_ahead_prices_each_roll_for_its_reader():
    game = scenes.crowded()
    game.rig(at={0: 36, 1: 24}, cash={0: 0})
    own = road_ahead(game)
    assert list(own) == [37, 38, 39, *range(9)]
    # The hotel at 37 is one step away, which no roll gives, and 1, 3, 5 and 8 are the reader's.
    assert {at: words(step) for at, step in own.items() if words(step)} == {
        38: "100",
        39: "2,000",
        4: "200",
    }
    assert [at for at, step in own.items() if "dire" in step] == [39, 4]
    game.rig(cash={0: 200})
    own = road_ahead(game)
    assert [at for at, step in own.items() if "dire" in step] == [39]
    rivals = road_ahead(game, 1)
    assert (words(rivals[28]), words(rivals[31])) == ("16", "")  # A utility at 4, and a mortgage.
    assert road_ahead(game, None) == own


def test_the_players_stand_in_order_of_net_worth_with_their_cash():
    game = Game(3)
    game.rig(cash=[900, 500, 900], owners={39: 1, 37: 1})
    chips = parts(regions(game)["players"], r"player-(\d)")
    assert [re.findall(r"\d[\d,]*", words(chip)) for chip in chips.values()] == [
        ["1", "1,250", "500"],
        ["2", "900", "900"],
        ["2", "900", "900"],
    ]
    assert [(seat, "leading" in chip) for seat, chip in chips.items()] == [
        (1, True),
        (0, False),
        (2, False),
    ]


def test_nobody_sees_the_net_worth_of_a_player_who_is_choosing_a_tax(dice):
    game = scenes.tax(dice)
    chips = parts(regions(game)["players"], r"player-(\d)")
    assert "? Net worth 1,240" in words(chips[0])
    assert f"{game.view().game.net_worth[0]:,}" not in chips[0]


def test_a_space_in_a_sentence_leads_to_its_sheet_and_a_player_stays_text(dice):
    game = Game(2)
    scenes.land(game, dice, 6).move(0, "decline")
    drawn = regions(game)
    link = '<a class="place-link" href="?sheet=space&amp;at=6" tabindex="-1">Turnip Street</a>'
    assert link in drawn["log"]
    assert link in drawn["dock"]

    said = phrase("{who} & {what}", who=[Who(0), Who(1)], what=["Lucky Break", "Turnip Street"])
    html = linked(said, ["Anchor Street", "<b>&{deed}"].__getitem__, ENGLISH, PLACES)
    assert html == f"Anchor Street and &lt;b&gt;&amp;{{deed}} &amp; Lucky Break and {link}"
