"""Every field in the tour of pages is sent bad values, by a browser with no JavaScript."""

import re
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin
from xml.etree.ElementTree import Element, TreeBuilder

import pytest
from django import forms
from django.core import validators
from django.test import Client
from django.urls import reverse

from games.actions.nudges import duties, tickets
from games.models.sql import seats_at
from tests.pages import scenes, tour
from tests.pages.plain import sheet_address
from tests.support.people import client_for, make_guest, make_person

pytestmark = pytest.mark.django_db

VOID = {"br", "hr", "img", "input", "link", "meta"}
# No field takes a control character. A webhook's address is a secret, and is never sent back.
NONSENSE, SECRET = "1x\0", "webhook"
# These cannot be refused: a script reads them, or a value that is not on offer is ignored.
NEVER_REFUSED = {
    "move",
    "language",
    "level",
    "side",
    "plan",
    "give",
    "share",
    "no_bid",
    "order-build-first",
    "order-reserve",
}
STOCK_WORDS = [
    str(message).partition("%")[0][:20]
    for message in (
        *forms.Field.default_error_messages.values(),
        *forms.ChoiceField.default_error_messages.values(),
        validators.ProhibitNullCharactersValidator.message,
        validators.MaxValueValidator.message,
        validators.EmailValidator.message[:13],
    )
]


class Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self._builder = TreeBuilder()
        self.feed(html)
        self.root = self._builder.close()
        self.parents = {child: parent for parent in self.root.iter() for child in parent}

    def handle_starttag(self, tag, attrs):
        self._builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in VOID:
            self._builder.end(tag)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._builder.end(tag)

    def handle_data(self, data):
        self._builder.data(data)

    def around(self, element):
        while (element := self.parents.get(element)) is not None:
            yield element


def controls(form: Element):
    found = (one for one in form.iter() if one.tag in ("input", "select", "textarea"))
    return [one for one in found if one.get("name") and one.get("disabled") is None]


def as_it_stands(form):
    fields = {}
    for one in controls(form):
        if one.tag == "select":
            chosen = one.find("option[@selected]")
            fields[one.get("name")] = (one[0] if chosen is None else chosen).get("value")
        elif one.get("type") not in ("radio", "checkbox") or {"checked", "required"} & {
            *one.keys()
        }:
            fields[one.get("name")] = one.get("value", "")
    buttons = (one for one in form.iterfind(".//button[@class]") if one.get("name") != "preview")
    if (button := next(buttons, None)) is not None and button.get("name"):
        fields[button.get("name")] = button.get("value", "")
    return fields


def bad_values(field):
    if field.get("type") in ("hidden", "checkbox") or field.get("hidden") is not None:
        return []
    values = [NONSENSE]
    if field.get("required") is not None:
        values.append("")
    if field.get("inputmode") == "numeric":
        values.append("99,999,999")
    return values


def check_refusal(response, name, typed):
    page = Tree(response.text)
    refused = page.root.findall(".//*[@aria-invalid='true']")
    field = next((one for one in refused if one.get("name") == name), None)
    assert field is not None, "The field is not marked."
    assert page.root.find(".//*[@autofocus]") in refused, "Something else takes the focus."
    folds = [one for one in page.around(field) if one.tag in ("details", "dialog")]
    assert all(fold.get("open") is not None for fold in folds), "It is out of sight."

    nearby = list(page.around(field))[:4]
    [message_id] = [
        each
        for one in (field, *nearby)
        for each in one.get("aria-describedby", "").split()
        if each.endswith("_error")
    ]
    message = "".join(nearby[-1].find(f".//*[@id='{message_id}']").itertext())
    assert message
    assert not any(words in message for words in STOCK_WORDS), message
    if field.tag != "select" and field.get("type") != "radio" and name != SECRET:
        assert field.get("value", field.text or "") == typed


def check_forms(client, address, tried):
    """Fields that differ only by a number are tried once. `tried` gains their names."""
    for form in Tree(client.get(address, follow=True).text).root.iter("form"):
        fields = controls(form)
        limits = {"required", "min", "pattern"}
        if any(limits & {*one.keys()} or one.get("type") in ("email", "time") for one in fields):
            is_slider = fields[-1].get("type") == "range"
            assert is_slider or form.get("novalidate") is not None, f"{address} has bubbles."
        target = urljoin(address, form.get("action", ""))
        for field in fields:
            name = field.get("name")
            kind = re.sub(r"[-_]\d+$", "", name)
            reader = as_it_stands(form).get("read")
            seen = (kind, reader, field.get("class"), re.sub(r"[\da-f-]{36}|\?.*", "", target))
            is_choice = field.tag == "select" or field.get("type") == "radio"
            if seen in tried or (
                is_choice and (kind in NEVER_REFUSED or form.get("id") == "draft")
            ):
                continue
            for typed in [] if field.get("type") == "range" else bad_values(field):
                tried.add(seen)
                sent = as_it_stands(form) | {name: typed}
                if form.get("method") == "post":
                    response = client.post(target, sent, follow=True)
                else:
                    response = client.get(f"{target.partition('?')[0]}?{urlencode(sent)}")
                try:
                    check_refusal(response, name, typed)
                except Exception as error:
                    error.add_note(f"{name}={typed!r} at {address}")
                    raise


def check_stops(stops):
    tried = set()
    for stop in stops:
        client = client_for(stop.person) if stop.person else Client()
        for sheet in ("", *stop.sheets):
            check_forms(client, sheet_address(client, stop.path, sheet), tried)
    return {kind for kind, *_where in tried}


def test_every_page_refuses_beside_the_field():
    others = [
        tour.Stop("leaving", make_guest(), reverse("delete_account")),
        tour.Stop("moving", make_person("Ada"), reverse("change_address")),
    ]
    tried = check_stops([*tour.pages(), *tour.club_pages(), *others])
    assert tried >= {"code", "email", "name", "starting_bucks", "keep", "text", "ground", "label"}


def test_every_decision_refuses_beside_the_field():
    assert check_stops(tour.decisions()) >= {"bid", "pledge", "amount", "give_cash", "return_on"}


def test_the_emailed_link_refuses_beside_the_field(dice):
    game = scenes.sealed_bid(dice)
    owed = duties.duties(game.table.load_engine())
    duty = next(duty for duty in owed if duty.seat == 0)
    path = tickets.path(seats_at(game.table)[0], duty.subject, owed[duty].identity)
    assert check_stops([tour.Stop("link", None, path)]) == {"bid"}
