"""A template is handed plain values, so it cannot show the seed, the snapshot or any orders."""

import gc
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

import jinja2
import pytest
from django.forms import BaseForm
from django.http import HttpRequest
from django.template.backends.django import Template
from jinja2.runtime import Macro

from games.models import Event, Seat, Table
from games.table.engine import TableEngine
from tests.guards.outputs import sheet_queries
from tests.guards.world import World, routes
from tests.support.people import client_for
from tests.support.tables import open_lobby

pytestmark = pytest.mark.django_db

# A template can call these, but it does not look inside them.
_OPAQUE = (type, ModuleType, FunctionType, BuiltinFunctionType, MethodType, partial, Macro)


def secrets_in(values, seed):
    found, seen, pending = set(), set(), [values]
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, (*_OPAQUE, HttpRequest, jinja2.Environment)):
            continue
        seen.add(id(value))
        if isinstance(value, Table | Seat | Event | TableEngine):
            found.add(type(value).__name__)
        elif isinstance(value, str):
            found |= {"the seed"} if seed in value else set()
        else:
            pending += [value.fields] if isinstance(value, BaseForm) else gc.get_referents(value)
    return found


def test_the_search_finds_a_model_however_deep(dice):
    game = World(dice).game
    seat = game.table.seats.first()
    assert secrets_in({"a": [({"b": seat}, game.table.seed)]}, game.table.seed) == {
        "Seat",
        "the seed",
    }


def test_no_page_hands_its_template_a_row_of_a_table(dice, monkeypatch):
    world, lobby, handed = World(dice), open_lobby(2), []

    def note(owner, method, name):
        original = getattr(owner, method)

        def noting(template, *values, **more):
            handed.append((name(template), secrets_in((values, more), world.game.table.seed)))
            return original(template, *values, **more)

        monkeypatch.setattr(owner, method, noting)

    note(Template, "render", lambda template: template.origin.template_name)
    note(jinja2.Template, "render", lambda template: template.name)
    note(Macro, "__call__", lambda macro: macro.name)
    # The admin is Django's own, which works on models, and the rules' demos have no real table.
    ours = [route for route in routes() if not route.startswith(("/admin/", "/rules/"))]
    pages = [world.address(route) for route in ours]
    sheets = [f"{world.game.url}?{query}" for query in sheet_queries(world.game.table)]
    for role, addresses in ("player", pages + sheets), ("spectator", pages), ("stranger", pages):
        for address in addresses:
            world.callers[role].ask("GET", address)
    client_for(lobby.host).get(lobby.get_absolute_url())

    expected = {"table/table.html", "table/ticket.html", "games/lobby.html", "games/invite.html"}
    assert expected | {"games/home.html", "sheets/menu.jinja", "part"} <= dict(handed).keys()
    assert {name: found for name, found in handed if found} == {}
