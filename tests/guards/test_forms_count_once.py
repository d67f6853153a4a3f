"""Every form that makes something counts once, with no script and on a slow line."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier, Event
from urllib.parse import urlencode, urlsplit

import pytest
import requests
from django.core import mail
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts import guests, once
from accounts.models import ApiToken, Person
from games.models import Message, Report, Seat, Table
from tests.pages.plain import Page
from tests.support.people import last_code, make_person, who
from tests.support.tables import Game, open_lobby
from tests.support.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)


def fields_of(html, button, **typed):
    """What pressing the button posts. With none named, only the page's token and what is typed."""
    if not button:
        return typed | {"csrfmiddlewaretoken": re.search(r'middlewaretoken" value="(\w+)', html)[1]}
    control = next(c for c in Page(html).controls if c.form and c.name.startswith(button))
    chosen = re.findall(r'<select name="(\w+)"(?:(?!</select).)*?"(\w*)" selected', html, re.S)
    return (
        dict(chosen)
        | {
            one["name"]: one.get("value", "")
            for one in [*control.form.inputs, control.attributes]
            if "name" in one and (one.get("type") not in ("radio", "checkbox") or "checked" in one)
        }
        | typed
    )


class Form:
    """One that a browser has opened and filled in."""

    def __init__(self, person, path, button="", client=None, to="", **typed):
        self.client = client or Client(enforce_csrf_checks=True)
        if person:
            self.client.force_login(person)
        self.fields = fields_of(self.client.get(path).text, button, **typed)
        self.path = path + to

    def send(self, client=None):
        return (client or self.client).post(self.path, self.fields)

    def copy_of_browser(self):
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(self.client.cookies)
        return client


def sit_down():
    return Form(None, reverse("invite", args=[open_lobby(1).code]), "Sit down", name="Gus")


def new_game(page, button, **typed):
    return Form(None, reverse(page), button, **typed)


def add_cpu():
    table = open_lobby(1)
    return Form(table.host, table.get_absolute_url(), to="lobby/", do="cpu", level="easy")


def rematch():
    game = Game(2)
    game.move(0, "forfeit")
    return Form(game.people[1], game.url, to="rematch/")


def chat_line():
    game = Game(2)
    return Form(game.people[0], f"{game.url}chat/", "Send", text="Hello")


def report():
    game = Game(2)
    path = reverse("table_player", args=[game.id, game.people[1].pk])
    return Form(game.people[0], path, "Send", ground="spam")


def api_token():
    return Form(make_person(), reverse("api_tokens"), "Make", label="Bot")


def code_mail():
    return Form(None, reverse("sign_in"), email="ada@example.org")


def code():
    asked = Form(None, reverse("sign_in"), email=make_person().email)
    asked.send()
    return Form(None, reverse("sign_in_code"), client=asked.client, code=last_code())


FORMS = {
    "sit down": (sit_down, {Person: 1, Seat: 1}),
    "room": (lambda: new_game("new_room", "Create", name="Gus"), {Person: 1, Table: 1}),
    "solo": (lambda: new_game("new_solo", "Start"), {Person: 1, Table: 1}),
    "shared": (lambda: new_game("new_shared", "Start"), {Person: 1, Table: 1}),
    "cpu": (add_cpu, {Seat: 1}),
    "rematch": (rematch, {Table: 1}),
    "chat": (chat_line, {Message: 1}),
    "report": (report, {Report: 1}),
    "token": (api_token, {ApiToken: 1}),
    "code mail": (code_mail, {"mail": 1}),
    "code": (code, {Person: 0}),
}


def counts(kinds):
    return {kind: len(mail.outbox) if kind == "mail" else kind.objects.count() for kind in kinds}


def outcome(client, response):
    return response.status_code, response.get("Location") or response.content, who(client)


@pytest.mark.parametrize("name", FORMS)
def test_two_at_once_and_a_late_third_make_one_thing(name):
    fill_in, made = FORMS[name]
    form, barrier = fill_in(), Barrier(2)
    before = counts(made)

    def send(client):
        barrier.wait()
        try:
            return outcome(client, form.send(client))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(send, [form.client, form.copy_of_browser()])
    assert first[0] < 400
    assert first == second == outcome(form.client, form.send())
    assert counts(made) == {kind: before[kind] + more for kind, more in made.items()}


def test_another_browser_that_sends_the_same_form_is_not_signed_in():
    form, stranger = sit_down(), Client(enforce_csrf_checks=True)
    stranger.get(form.path)
    form.send()
    assert (form.send(stranger).status_code, who(stranger)) == (403, None)


def test_a_repeat_does_not_bring_back_a_guest_who_has_signed_out():
    form = sit_down()
    earlier = form.copy_of_browser()
    form.send()
    Form(None, reverse("sign_out"), "Sign out", form.client, sure="on").send()
    form.send(earlier)
    assert who(earlier) is None


def test_the_same_form_from_a_new_page_or_after_another_is_no_repeat():
    first = api_token()
    person = who(first.client)
    second = Form(None, first.path, "Make", first.client, label="Bot")
    for form in first, second, first:
        form.send()
    assert person.api_tokens.count() == 3


def test_a_post_that_the_browser_hung_up_on_is_the_one_that_counts(site, monkeypatch):
    table, make_guest = open_lobby(1), guests.create_and_sign_in
    has_begun, may_go_on, repeats = Event(), Event(), []

    def slowly(*arguments):
        has_begun.set()
        assert may_go_on.wait(60)
        return make_guest(*arguments)

    def lock(key, real=once._lock):
        repeats.append(key)
        return real(key)

    monkeypatch.setattr(guests, "create_and_sign_in", slowly)
    monkeypatch.setattr(once, "_lock", lock)
    url = urlsplit(table.invite_url)
    with requests.Session() as browser, ThreadPoolExecutor(1) as thread:
        browser.trust_env = False
        fields = fields_of(browser.get(url.geturl()).text, "Sit down", name="Gus")
        body = urlencode(fields)
        with socket.create_connection((url.hostname, url.port)) as first:
            first.sendall(
                f"POST {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\n"
                f"Cookie: csrftoken={browser.cookies['csrftoken']}\r\n"
                "Content-Type: application/x-www-form-urlencoded\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            assert has_begun.wait(60)
        second = thread.submit(browser.post, url.geturl(), fields)
        until(lambda: len(repeats) == 2)
        may_go_on.set()
        assert second.result().url == site + table.get_absolute_url()
    assert [seat.person.name for seat in table.seats.order_by("number")] == ["Ada", "Gus"]
