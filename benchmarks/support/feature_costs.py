"""What each feature costs a large account, through each interface that has it. All of it is undone.

A socket's figure is its thread's work: the move, and a frame for every player.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.core import mail
from django.core.cache import cache
from django.test import override_settings
from django.utils import timezone

from accounts import lifecycle
from accounts.models import Person
from benchmarks.support.costs import LONG_SECONDS, REPEATS, Cost, cost
from benchmarks.support.large_account import LargeAccount
from games.actions import away, deadlines, declared_outages, inviting, play, seat_links
from games.models import Table
from games.models.sql import seats_at
from games.rulesets.base import Move
from games.rulesets.rent_party.moves import Mortgage, Undo
from games.sockets.frames import ClientState, FrameBuilder
from games.table import codec
from games.table.moves import ComeBack, GiveTime, LeaveToStandIn, Remind
from games.table.play import legal
from games.table.unfair_misses import Span
from notifications.models import Notice
from tests.guards.world import Caller, undone
from tests.notifications.helpers import work
from tests.support.people import make_person
from tests.support.tables import Game, keep_alive, open_lobby

Act = Callable[[], object]
Scene = Callable[[], Act]
"""Sets things up, untimed, and gives what is to be timed."""
Choice = tuple[int, Move]
LATELY = 30


def features(world: LargeAccount) -> dict[str, Cost]:
    scenes = _moves(world) | _since_you_left(world) | _away(world) | _seat_links(world)
    scenes |= _invitations(world) | _nudges(world) | _outages(world)
    return {name: _least(scene) for name, scene in scenes.items()}


def _least(scene: Scene) -> Cost:
    tries = []
    for _ in range(REPEATS):
        with undone():
            keep_alive()
            tries.append(cost(scene(), tries=1))
        if tries[-1]["ms"] > 1000 * LONG_SECONDS:
            break
    return min(tries, key=lambda one: one["ms"])


def _request(person: Person, method: str, path: str, body: dict[str, Any] | None = None) -> Act:
    """A form that is accepted redirects."""
    caller, is_form = Caller(person), method == "POST" and not path.startswith("/api/")

    def ask() -> None:
        answer = caller.ask(method, path, body)
        assert answer.status_code == (302 if is_form else 200), (path, answer.getvalue())

    return ask


def _sockets(game: Game) -> tuple[FrameBuilder, list[ClientState]]:
    table = game.table
    builder = FrameBuilder(table, seats_at(table))
    clients = [ClientState(person, "en") for person in game.people if person]
    builder.update(clients)
    return builder, clients


def _moves(world: LargeAccount) -> dict[str, Scene]:
    def first(game: Game, kind: type[Move]) -> Choice:
        engine = game.table.load_engine()
        choices = ((seat, move) for seat in engine.people for move in legal(engine, seat))
        return next(choice for choice in choices if isinstance(choice[1], kind))

    def after(game: Game, earlier: type[Move], kind: type[Move]) -> Choice:
        play.submit(_move_request(game, first(game, earlier)))
        return first(game, kind)

    def last_answer(game: Game) -> Choice:
        while True:
            engine = game.table.load_engine()
            seat, *others = engine.asks
            choice = seat, engine.ruleset.safe_move(engine.game, seat)
            if not others:
                return choice
            play.submit(_move_request(game, choice))

    long = world.long
    choices: dict[str, tuple[Game, Callable[[Game], Choice]]] = {
        "closing a market": (world.party, last_answer),
        "Undo": (world.undoing, partial(after, earlier=Mortgage, kind=Undo)),
        "Remind": (long, partial(first, kind=Remind)),
        "giving time": (long, partial(first, kind=GiveTime)),
        "leaving to a stand-in": (long, partial(first, kind=LeaveToStandIn)),
        "taking over from it": (long, partial(after, earlier=LeaveToStandIn, kind=ComeBack)),
    }
    return {
        "a market: its page": partial(_request, world.person, "GET", world.party.url),
        **{
            f"{name}: {interface}": partial(_move, interface, game, choose)
            for name, (game, choose) in choices.items()
            for interface in ("page", "socket", "API")
        },
    }


def _move_request(game: Game, choice: Choice) -> play.MoveRequest:
    seat, move = choice
    person, decision = game.people[seat], game.view(seat).decision
    assert person is not None
    return play.MoveRequest(game.id, person, [move], decision=decision)


def _move(interface: str, game: Game, choose: Callable[[Game], Choice]) -> Act:
    request = _move_request(game, choose(game))
    plan, decision = codec.encode(request.moves), request.decision
    if interface == "page":
        form = {"play": plan, "decision": decision or "", "key": "timed"}
        return _request(request.person, "POST", game.url, form)
    if interface == "API":
        body = json.loads(plan)[0] | {"decision": decision}
        return _request(request.person, "POST", f"/api/tables/{game.id}/moves", body)
    builder, clients = _sockets(game)
    return lambda: builder.update(clients, play.submit_batch([request])[game.id])


def _since_you_left(world: LargeAccount) -> dict[str, Scene]:
    game = world.long

    def left_at(move: int) -> None:
        world.person.seats.filter(table=game.id).update(
            seen_version=move, left_version=move, seen_at=timezone.now() - timedelta(days=1)
        )

    def page(move: int) -> Act:
        left_at(move)
        return _request(world.person, "GET", game.url)

    def socket(move: int) -> Act:
        left_at(move)
        builder, _clients = _sockets(game)
        return lambda: builder.frames([ClientState(world.person, "en", is_arriving=True)])

    absences = {f"{LATELY} moves": game.table.version - LATELY, "the whole game": 1}
    return {
        f"Since you left, over {name}: {scene.__name__}": partial(scene, move)
        for name, move in absences.items()
        for scene in (page, socket)
    }


def _away(world: LargeAccount) -> dict[str, Scene]:
    day = f"{timezone.now() + timedelta(days=7):%Y-%m-%d}"

    def go() -> Person:
        person = Person.objects.get(pk=world.person.pk)
        away.go(person, timezone.now() + timedelta(days=7))
        return person

    def sweep() -> None:
        while deadlines.sweep():
            pass

    def following() -> Act:
        go()
        return sweep

    person = world.person
    return {
        "going away: page": partial(_request, person, "POST", "/away/", {"day": day}),
        "going away: API": partial(_request, person, "PUT", "/api/me/away", {"until": day}),
        "going away: the sweeps that follow": following,
        "coming back: page": lambda: _request(go(), "POST", "/away/", {"back": ""}),
        "coming back: API": lambda: _request(go(), "DELETE", "/api/me/away"),
    }


def _seat_links(world: LargeAccount) -> dict[str, Scene]:
    game, person = world.long, world.person

    def take(method: str, path: str) -> Act:
        code = seat_links.make(game.id, person).code
        return _request(make_person("Nia"), method, path.format(code), {"code": code})

    return {
        "making a seat link: page": partial(_request, person, "POST", f"{game.url}seat/", {}),
        "making a seat link: API": partial(
            _request, person, "POST", f"/api/tables/{game.id}/seat-link"
        ),
        "opening a seat link: page": partial(take, "GET", "/seat/{}/"),
        "taking a seat: page": partial(take, "POST", "/seat/{}/"),
        "taking a seat: API": partial(take, "POST", "/api/join"),
    }


def _invitations(world: LargeAccount) -> dict[str, Scene]:
    person, friend = world.person, world.friends[0]

    def in_lobby(method: str, path: str, body: dict[str, Any] | None = None) -> Act:
        return _request(person, method, path.format(open_lobby([person]).pk), body)

    def invited(method: str, path: str) -> Act:
        table = inviting.invite(open_lobby([friend]).pk, friend, person.pk)
        return _request(person, method, path.format(table.pk))

    return {
        "whom to invite: page": partial(in_lobby, "GET", "/t/{}/"),
        "inviting: page": partial(in_lobby, "POST", "/t/{}/lobby/", {"do": f"invite:{friend.pk}"}),
        "inviting: API": partial(in_lobby, "POST", "/api/tables/{}/invite", {"person": friend.pk}),
        "declining: API": partial(invited, "POST", "/api/tables/{}/decline"),
        "the games with one person: page": partial(
            _request, person, "GET", f"/profile/?with={friend.pk}"
        ),
    }


def _nudges(world: LargeAccount) -> dict[str, Scene]:
    game, person = world.long, world.person
    said = {"text": f"@{world.friends[0].name}, a deal?"}

    @override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend")
    def send() -> None:
        mail.outbox = []
        work()
        assert mail.outbox

    def all_due() -> Act:
        cache.clear()  # Or they would seem to be looking at their tables.
        Person.objects.filter(pk=person.pk).update(quiet_from="00:00", quiet_until="00:00")
        Notice.objects.update(plan_at=None)
        person.notices.filter(is_open=True, waiting=True).update(plan_at=timezone.now())
        return send

    return {
        "an @name: page": partial(_request, person, "POST", f"{game.url}chat/", said),
        "an @name: API": partial(_request, person, "POST", f"/api/tables/{game.id}/chat", said),
        "mailing all that waits for one person": all_due,
        "signing out everywhere": lambda: partial(
            lifecycle.sign_out_everywhere, Person.objects.get(pk=person.pk)
        ),
    }


def _outages(world: LargeAccount) -> dict[str, Scene]:
    span = Span(Table.objects.earliest("created_at").created_at, timezone.now())

    def in_admin(button: str) -> Act:
        times = {name: at.isoformat() for name, at in span._asdict().items()}
        moderator, form = world.callers["moderator"], {**times, "reason": "Down.", button: ""}

        def ask() -> None:
            answer = moderator.ask("POST", "/admin/health/outage/", form)
            assert b"get the time back" in answer.content

        return ask

    def first_visit() -> Act:
        declared_outages.declare(span)
        return _request(world.person, "GET", "/")

    return {
        "previewing an outage: admin": partial(in_admin, "preview"),
        "declaring an outage: admin": partial(in_admin, "declare"),
        "the first home page after an outage": first_visit,
    }
