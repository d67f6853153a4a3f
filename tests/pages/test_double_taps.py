"""Taps twice on every kind of button in the tour of pages. The second tap must reach nothing.

The page's time stands still until the server has answered the first tap, so the second meets
whatever that put under the thumb, 300 ms old.
"""

from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from accounts.models import Person
from games.actions import broadcast
from games.models import Event, Table
from games.rulesets.chance import FairChance
from tests.pages import tour
from tests.pages.thumb import DOUBLE_TAP, Thumb
from tests.support.browser import go, sign_in
from tests.support.people import client_for

POSITION = ("snapshot", "status", "awaited", "device_state")


def _id_of(stop):
    return resolve(stop.path).kwargs["table_id"]


def _person_at(stop):
    """A tap may have signed the person out everywhere, so they are read again."""
    return stop.person and Person.objects.get(pk=stop.person.pk)


def _has_buttons(stop):
    client = client_for(_person_at(stop)) if stop.person else Client()
    return "<button" in client.get(stop.path, follow=True).text


class Tapper:
    def __init__(self, site, page):
        self.site, self.page, self.thumb = site, page, Thumb(page)
        self.tapped, self.faults = set(), []
        page.add_init_script(path=Path(__file__).with_name("double_taps.js"))

    def tap_all(self, where, put_back, place=()):
        """Taps each kind in sight that is new to `place`, and says whether any posted a form.

        `put_back` brings back a button that an earlier tap took away.
        """
        has_posted = False
        for kind in self.page.evaluate("[...buttons().keys()]"):
            key = (*place[:1], kind) if kind.startswith("link ") else (*place, kind)
            if key in self.tapped:
                continue
            self.tapped.add(key)
            if not self.page.evaluate("(kind) => buttons().has(kind)", kind):
                put_back(has_posted)
            has_posted |= self.page.evaluate("(kind) => fillIn(kind)", kind)
            self._tap_twice(kind, where)
        return has_posted

    def open(self, stop):
        sign_in(self.page.context, _person_at(stop), self.site)
        go(self.page, self.site + stop.path)
        self._wait_for_answers()

    def show(self, stage, position, sheet):
        """Puts a position on the table at `stage`. That costs far less than a new page."""
        table_id = _id_of(stage)
        event = Event.objects.filter(table=table_id).latest("number")
        event.pk, event.number, event.key, event.facts = None, event.number + 1, "", "[]"
        event.save(force_insert=True)
        Table.objects.filter(pk=table_id).update(**position, version=event.number)
        if urlsplit(self.page.url).path == stage.path:
            broadcast.table_changed(table_id)
            self.page.wait_for_selector(f'[data-version="{event.number}"]', state="attached")
        else:
            self.open(stage)
        for query in dict.fromkeys(["", sheet]):
            self.page.evaluate("(query) => showSheet(query)", query)
            self._wait_for_answers()

    def _tap_twice(self, kind, where):
        # A font that arrives late moves the button, and a player then taps again too.
        assert any(self._tap(kind) for _try in range(3)), f"{where}: “{kind}” takes no tap"
        self.thumb.wait(DOUBLE_TAP)
        self.page.evaluate("window.isFirstPage = true; reached.length = 0")
        self.thumb.tap()
        self._wait_for_answers()
        reached = self.page.evaluate("window.isFirstPage ? reached : ['another page']")
        if others := [control for control in reached if "data-stepper" not in control]:
            self.faults.append(f"{where}: “{kind}”, and then {others}")

    def _tap(self, kind):
        """Whether it was taken."""
        self.thumb.glance()
        self.thumb.point = self.page.evaluate("(kind) => aimAt(kind)", kind)
        self.thumb.tap()
        self._wait_for_answers()
        return self.page.evaluate("!window.isFirstPage || reached.length > 0")

    def _wait_for_answers(self):
        self.page.wait_for_function("quiet()", timeout=60_000)


@pytest.fixture
def tapper(site, phone, later, monkeypatch):
    random = Random(15)
    monkeypatch.setattr(FairChance, "below", lambda self, limit: random.randrange(limit))
    return Tapper(site, phone(settling=True))


def test_at_the_tables(tapper):
    by_terms = defaultdict(list)
    for stop in tour.decisions():
        table = Table.objects.get(pk=_id_of(stop))
        position = {column: getattr(table, column) for column in POSITION}
        is_apart = table.is_local or not table.is_running
        terms = table.game, table.mode, table.rules, table.seats.count(), is_apart and table.pk
        by_terms[repr(terms)].append((stop, table.game, position))
    for alike in by_terms.values():
        stage = alike[0][0]
        for stop, game, position in alike:
            for sheet in "", *stop.sheets:
                show = partial(tapper.show, stage, position, sheet)
                show()
                place = game, sheet.partition("&")[0]
                tapper.tap_all(f"{stop.name} {sheet}", lambda _, show=show: show(), place)
    assert tapper.faults == []
    assert {"roll", "buy", "build", "seal", "play_action"} < {key[-1] for key in tapper.tapped}


@pytest.mark.parametrize(
    ("pages", "buttons"),
    [
        (partial(tour.pages, moves=2), {"cpu", "start", "report", "plan"}),
        (tour.club_pages, {"sit_out", "mute"}),
    ],
    ids=["site", "club"],
)
def test_on_the_other_pages(tapper, pages, buttons):
    def set_up():
        return list(pages())

    stops = set_up()
    for number in range(len(stops)):

        def put_back(has_posted, number=number):
            tapper.open((set_up() if has_posted else stops)[number])

        if not _has_buttons(stop := stops[number]):
            continue
        tapper.open(stop)
        # Later stops are at the same tables.
        if tapper.tap_all(stop.name, put_back) and stop.path.startswith("/t/"):
            stops[:] = set_up()
    assert tapper.faults == []
    assert buttons < {key[-1] for key in tapper.tapped}
