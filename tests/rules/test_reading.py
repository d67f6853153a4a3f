"""The rules page needs no account and no database, and says what the game really does."""

import re
from dataclasses import replace
from datetime import timedelta
from html import unescape
from pathlib import Path

import pytest

from games import pages
from games.pages.rent_party.rules.book import CHAPTERS
from games.pages.rent_party.rules.figures import game_figures
from games.pages.rules.figures import table_figures
from games.rulesets.rent_party import RENT_PARTY, board
from games.rulesets.rent_party.sentences.cards import card_text
from games.table import terms


def read(client):
    response = client.get("/rules/")
    assert response.status_code == 200
    return unescape(response.text)


@pytest.mark.parametrize(
    ("name", "value", "before", "after"),
    [
        ("JAIL_FEE", 77, "you can pay 50,", "you can pay 77,"),
        ("HOUSE_SUPPLY", 41, "just 32 houses", "just 41 houses"),
        ("STATION_RENTS", (1, 2, 3, 4000), "25, 50, 100 or 200", "1, 2, 3 or 4,000"),
    ],
)
def test_a_figure_follows_the_engine(client, monkeypatch, name, value, before, after):
    assert before in read(client)
    monkeypatch.setattr(board, name, value)
    page = read(client)
    assert after in page
    assert before not in page


def test_a_length_follows_the_timetable(client, monkeypatch):
    assert "first 14 days of a pause" in read(client)
    usual = terms.timetable
    monkeypatch.setattr(
        terms, "timetable", lambda room: replace(usual(room), seats_safe=timedelta(days=9))
    )
    assert "first 9 days of a pause" in read(client)


def test_no_figure_is_typed_into_the_words():
    for chapter in CHAPTERS:
        for question in chapter.questions:
            for phrase in (*question.answer, *question.ours):
                assert not re.search(r"\d", phrase.template), phrase.template


def test_every_figure_is_used():
    source = "".join(path.read_text() for path in Path(pages.__file__).parent.glob("**/rules/*.py"))
    figures = game_figures() | table_figures()
    assert [name for name in figures if f"{{{name}}}" not in source] == []


def test_every_deed_card_house_rule_and_preset_is_there(client):
    page = read(client)
    cards = [card_text(deck, at) for deck, held in board.DECKS.items() for at in range(len(held))]
    choices = [choice.summary for choice in (*RENT_PARTY.options, *RENT_PARTY.presets.values())]
    assert all(phrase.render() in page for phrase in cards + choices)
    assert all(f"<b>{board.SPACES[at].name}</b>" in page for at in board.DEEDS)


def test_every_link_within_the_page_leads_to_one_place(client):
    page = read(client)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/join/", "/no-such-page/"])
def test_other_pages_link_to_it(client, path):
    assert 'href="/rules/"' in client.get(path).text
