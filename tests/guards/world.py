"""A running game with someone in every role, and an address for every route of the site."""

import json
import re
from contextlib import contextmanager
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from accounts import lifecycle, links, throttle, tokens
from accounts.catalog import FREE, ITEMS
from games.actions import lobby, seat_links, sharing
from games.actions.access import get_access
from games.actions.chat import blocking, writing
from games.actions.moderation import Ruling
from games.models import Intervention, Report, Share, Table
from notifications import preferences
from notifications.models import Notice
from tests.clubs.helpers import make_club, make_season
from tests.support.people import make_person
from tests.support.tables import Game, keep_alive
from tests.support.urls import url_patterns

ROLES = ["signed out", "stranger", "spectator", "player", "out", "moderator", "banned"]
# How far someone has read, and the answers kept for a retried call, are no part of a game.
_ASIDE = {"Bookmark", "Receipt", "seen_at", "seen_version", "left_version", "link_version"}


def routes():
    """Every route of the URLconf, as in "/t/<table_id>/chat/"."""
    for pattern in url_patterns():
        yield re.sub(r"<\w+:", "<", pattern.replace("(?P<url>.*)$", "<anything>"))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    throttle.reset_all()


def stored():
    """All that is kept of every game and club."""
    return {
        model.__name__: [
            {field: value for field, value in row.items() if field not in _ASIDE}
            for row in model.objects.order_by("pk").values()
        ]
        for app in ("games", "clubs")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ not in _ASIDE
    }


def tried(act, before):
    """What it gives, and whether it left any game other than `before`. It is then undone."""
    writes = []

    def note(execute, sql, *more):
        if re.search(r'^\s*(INSERT|UPDATE|DELETE)[A-Z ]*"?(games|clubs)_', sql):
            writes.append(sql)
        return execute(sql, *more)

    with undone(), connection.execute_wrapper(note):
        return act(), bool(writes) and stored() != before


class Caller:
    """A browser and an API token. Every request starts from the cookies of the sign-in."""

    def __init__(self, person=None):
        self.person, self.client, self.headers = person, Client(), {}
        if person:
            self.client.force_login(person)
            self.headers = {"Authorization": f"Bearer {tokens.issue(person, 'guard')}"}
        self._cookies = self.client.cookies.output(header="", sep=";")

    def ask(self, method, path, body=None):
        is_call = path.startswith("/api/")
        self.client.cookies = SimpleCookie("" if is_call else self._cookies)
        if is_call:
            text = body if isinstance(body, bytes) else json.dumps(body or {})
            return self.client.generic(method, path, text, "application/json", headers=self.headers)
        return self.client.post(path, body) if method == "POST" else self.client.get(path)


def ticket_of(person, table_id):
    """The link in the person's email about the table, if it has one."""
    notices = Notice.objects.filter(person=person, topic=str(table_id), is_open=True)
    return notices.exclude(mail_path="").values_list("mail_path", flat=True).first()


def shared_key():
    game = Game(2)
    game.move(0, "forfeit")
    for person in game.people:
        sharing.agree(game.id, person)
    return Share.objects.get(table=game.id).key


class World:
    """The player is host, and is to move. The banned one sits there too; the moderator does not.

    It is a game of the player's club, which the spectator is in, and the one who is out is not.
    """

    def __init__(self, dice) -> None:
        self.game = game = Game(4)
        player, self.rival, out, banned = game.people
        Table.objects.filter(pk=game.id).update(host=player)
        fan, moderator = make_person("Fan"), make_person("Mo", is_staff=True)
        game.move(2, "forfeit")
        dice(*[(2, 4)] * 1000)
        lobby.watch(game.id, fan)
        message = writing.say(get_access(game.id, self.rival.pk), text="Hello")
        blocking.report(get_access(game.id, player.pk), player, self.rival, message, "spam", "")
        Ruling(moderator, "To have a log").log(Intervention.Act.DISMISS, game.id)
        people = [None, make_person("Sam"), fan, player, out, moderator, banned]
        self.callers = {role: Caller(person) for role, person in zip(ROLES, people, strict=True)}
        self.club, _members = make_club([player, self.rival, fan, banned])
        self.club.games.create(table_id=game.id, game="rent_party", is_rated=False, stage="playing")
        season = make_season(self.club, [player, self.rival], start=False)
        lifecycle.bar(banned, None, "Spam")
        keep_alive()
        table = game.table
        self._parts = {
            "/admin/games/intervention/<pk>": Intervention.objects.get().pk,
            "/admin/games/message/<pk>": message.pk,
            "/admin/games/report/<pk>": Report.objects.get().pk,
            "/admin/games/table/<pk>": game.id,
            "/admin/clubs/club/<pk>": self.club.pk,
            "/api/clubs/<id>": self.club.pk,
            "/api/seasons/<id>": season.pk,
            "/clubs/join/<code>": self.club.code,
            "<club_id>": self.club.pk,
            "<season_id>": season.pk,
            "/me/<token>": _last_part(links.private_link(self.rival)),
            "/rescue/<token>": _last_part(links.rescue_link(self.rival)),
            "/unsubscribe/<token>": preferences.unsubscribe_token(player),
            "/shop/<key>": next(key for key in ITEMS if key not in FREE),
            "/watch/<key>": table.watch_key,
            "/shared/<key>": shared_key(),
            "<signature>": _last_part(ticket_of(player, game.id)),
            "<seat_code>": seat_links.make(game.id, self.rival).code,
            "<code>": table.code,
            "<table_id>": game.id,
            "<id>": game.id,
            "<move>": 1,
            "<challenge>": "abc",
            "<anything>": "nowhere/",
            **dict.fromkeys(["<pk>", "<person_id>", "<device_id>"], self.rival.pk),
        }

    def address(self, route) -> str:
        for part, value in self._parts.items():
            route = route.replace(part, re.sub("<.*>", str(value), part))
        assert "<" not in route, f"The world has nothing to fill {route} with."
        return route


def _last_part(url):
    return urlsplit(url).path.strip("/").rpartition("/")[2]
