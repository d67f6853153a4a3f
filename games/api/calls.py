"""Each call: read the input, call an action, show the result."""

from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Person
from accounts.names import clean_text
from accounts.throttle import client_ip
from games.actions import invitations, lobby, offer_notes, play, presence, rooms, seat_links, visits
from games.actions.access import (
    TableAccess,
    access_for,
    game_at,
    get_access,
    invite_is_open,
    table_by_code,
)
from games.actions.cpus import seating
from games.actions.nudges import repeating
from games.api import shapes
from games.api.routing import Call, route
from games.errors import Illegal, Invalid, Stale, as_user_error
from games.models import Seat, Table
from games.models.table import TITLE_LIMIT
from games.rulesets.base import RuleViolation
from games.rulesets.offers import Accept
from games.rulesets.registry import RULESETS
from games.table import codec
from games.table.engine import TableEngine
from games.table.moves import Ready
from games.table.play import legal
from games.table.state import Status
from games.table.terms import Mode
from games.table.view import seen, view
from games.translating import spoken

TABLES_PAGE = 200
EVENTS_PAGE = 200


@route("GET", "tables", gives=shapes.Tables, query=["offset"])
def list_tables(call: Call) -> shapes.Tables:
    """Your tables, the latest to change first."""
    offset = call.number("offset")
    seats = call.person.seats.select_related("table").defer("table__snapshot")
    page = list(seats.order_by("-table__changed_at", "pk")[offset : offset + TABLES_PAGE + 1])
    tables = [shapes.Summary(**_summary(seat.table, seat)) for seat in page[:TABLES_PAGE]]
    return shapes.Tables(tables, more=len(page) > TABLES_PAGE)


@route("POST", "tables", takes=shapes.NewTable, gives=shapes.View)
def create_table(call: Call) -> shapes.View:
    """Open a room, and take its first seat as the host."""
    body = call.body(shapes.NewTable)
    room = room_from(body, call.person)
    if call.person.is_guest:
        rooms.count_for_caller(client_ip(call.request))
    table = rooms.open_room(call.person, room, token=body.token, color=body.color, nonce=body.nonce)
    return _view(access_for(table, call.person.pk))


@route("POST", "join", takes=shapes.Join, gives=shapes.View)
def join_table(call: Call) -> shapes.View:
    """Take a seat by a room's code or a seat link's, or watch."""
    body = call.body(shapes.Join)
    if code := seat_links.code_in(body.code):
        if body.watch:
            raise Invalid(_("That code gives a seat. To watch, use the room’s code."))
        return _view(access_for(seat_links.take(code, call.person), call.person.pk))
    table = table_by_code(body.code, client_ip(call.request))
    if not body.watch:
        table = lobby.join(
            table.pk, call.person, token=body.token, color=body.color, nonce=body.nonce
        )
    elif invite_is_open(table):
        table = lobby.watch(table.pk, call.person)
    else:
        raise Illegal(_("This invite has expired. Ask a player for the table’s watch link."))
    return _view(access_for(table, call.person.pk))


@route("GET", "tables/{id}", gives=shapes.View)
def show_table(call: Call, id: UUID) -> shapes.View:
    """A table as you may see it. This does not count as a visit."""
    return _view(visits.caught_up(get_access(id, call.person.pk)))


@route("POST", "tables/{id}/cpus", takes=shapes.NewCpu, gives=shapes.View)
def add_cpu(call: Call, id: UUID) -> shapes.View:
    """Seat a CPU in the lobby: any free character, unless one is named. Only the host can."""
    body = call.body(shapes.NewCpu)
    table = seating.add(id, call.person, body.character, body.level)
    return _view(access_for(table, call.person.pk))


@route("POST", "tables/{id}/lobby", takes=shapes.LobbyChange, gives=shapes.View)
def change_lobby(call: Call, id: UUID) -> shapes.View:
    """Set at how many players the game starts by itself, or null for never. Only the host can."""
    get_access(id, call.person.pk)  # An outsider learns nothing of a table from a bad body.
    count = call.body(shapes.LobbyChange).start_at_players
    return _view(access_for(lobby.set_start_at_players(id, call.person, count), call.person.pk))


@route("POST", "tables/{id}/start", gives=shapes.View)
def start_table(call: Call, id: UUID) -> shapes.View:
    """Start the game. Only the host can."""
    return _view(access_for(lobby.start(id, call.person), call.person.pk))


@route("POST", "tables/{id}/moves", takes="move", gives=shapes.View)
def make_move(call: Call, id: UUID) -> shapes.View:
    """Play a move, with `decision` when it answers one."""
    try:
        request = _read_move(call, id)
    except (UserError, ValidationError):
        get_access(id, call.person.pk)  # An outsider learns nothing of a table from a bad body.
        raise
    # A bot has no socket, and a live room would hold its clock for it.
    if isinstance(request.moves[0], Ready):
        presence.note_connected(id, call.person.pk)
    return _view(play.submit(request))


@route("GET", "tables/{id}/events", gives=shapes.Events, query=["after"])
def list_events(call: Call, id: UUID) -> shapes.Events:
    """The moves after a number, as you may see them."""
    access = get_access(id, call.person.pk)
    table, after = access.table, call.number("after")
    events = []
    for event in table.events.filter(number__gt=after, number__lte=after + EVENTS_PAGE):
        move = seen(table.ruleset, event.entry(table.ruleset), access.viewer)
        story = [spoken(sentence, access.names_at(event.number)) for sentence in move.story]
        order = spoken(move.order) if move.order else None
        events.append(
            shapes.LoggedMove(event.number, move.at, move.seat, move.how, move.facts, story, order)
        )
    return shapes.Events(events, more=after + EVENTS_PAGE < table.version)


def room_from(body: shapes.TableOptions, person: Person) -> rooms.Room:
    return rooms.Room(
        game=body.game,
        mode=Mode(body.mode),
        turn_hours=body.turn_hours or 24,
        preset=body.preset,
        rules=body.rules,
        grace=body.grace,
        orders=body.orders,
        start_at_players=body.start_at_players,
        weekend_zone=body.weekend_zone or (person.time_zone if body.weekends_off else ""),
        fair_trades=body.fair_trades,
        seat_links=body.seat_links,
        last_strike=body.last_strike,
        title=clean_text(body.title, TITLE_LIMIT),
    )


def _read_move(call: Call, table_id: UUID) -> play.MoveRequest:
    ruleset = RULESETS[game_at(table_id)]
    extras, fields = call.body(shapes.MoveExtras), call.body(dict[str, msgspec.Raw])
    own = {name: value for name, value in fields.items() if name not in extras.__struct_fields__}
    try:
        move = codec.decode_move(ruleset, msgspec.json.encode(own))
    except RuleViolation as reason:
        raise as_user_error(reason) from reason
    if isinstance(move, Accept) and move.offer is None:
        raise Stale(_("Give the offer’s id as “offer”, to accept only terms that you have seen."))
    note = clean_text(extras.note, play.NOTE_LIMIT)
    return play.MoveRequest(table_id, call.person, [move], extras.decision, note=note)


def _summary(table: Table, seat: Seat | None) -> dict[str, Any]:
    return {
        "id": table.pk,
        # A watch link must not lead to a seat.
        "code": table.code if (seat or table.started_at) and not table.is_local else None,
        "title": table.title,
        "game": table.game,
        "mode": Mode(table.mode),
        "local": table.is_local,
        "status": Status(table.status),
        "seat": seat.number if seat else None,
        "version": table.version,
        "awaited": bool(seat and table.awaits(seat.number)),
    }


def _reminders(access: TableAccess, engine: TableEngine) -> list[shapes.SentReminder]:
    return [
        shapes.SentReminder(
            one.seat, sent.by, sent.at, sent.again_at, *one.progress or (None, None)
        )
        for one in repeating.awaited_by(access.table, access.seats, engine, access.viewer)
        if (sent := one.reminder)
    ]


def _view(access: TableAccess) -> shapes.View:
    table = access.table
    shown = shapes.View(
        **_summary(table, access.seat),
        preset=table.preset,
        rules=msgspec.json.decode(table.rules),
        turn_hours=table.turn_hours,
        allows_orders=table.order_book is not None,
        start_at_players=table.start_at_players,
        weekend_zone=table.weekend_zone or None,
        fair_trades=table.fair_trades,
        seat_links=table.allows_seat_links,
        last_strike=table.terms.last_strike,
        players=[
            shapes.Player(
                seat.number, seat.name, seat.token, seat.color, seat.nonce, seat.level or None
            )
            for seat in access.seats
        ],
        seed_hash=table.seed_hash,
        seed=table.revealed_seed,
        deadline=table.lobby_until if table.status == Status.LOBBY else None,
        strikes=[0] * len(access.seats),
    )
    if not table.started_at:
        # A bot has no socket, and a live game that starts by itself would hold its clock for it.
        if table.is_live and access.seat and access.seat.person_id:
            presence.note_connected(table.pk, access.seat.person_id)
        absent = invitations.absent(table, access.seats)
        shown.invitations = [shapes.Invited(one.pk, one.seat.name, one.status) for one in absent]
        return shown
    engine = access.engine or table.load_engine()
    now = view(engine, access.viewer)
    terms = table.ruleset.offer_terms(now.game)
    return msgspec.structs.replace(
        shown,
        deadline=now.deadline,
        strikes=now.strikes,
        offered_seats=now.offered,
        stand_ins=list(now.stand_ins),
        stand_in_reasons={seat: one.reason for seat, one in now.stand_ins.items()},
        away_until={seat: one.until for seat, one in now.stand_ins.items() if one.until},
        position=table.ruleset.position(now.game),
        decision=now.decision,
        moves=[] if access.viewer is None else legal(engine, access.viewer),
        vote=now.vote,
        pause=now.pause,
        hold=now.hold,
        reminders=_reminders(access, engine),
        offers=[
            shapes.OpenOffer(offer.id, offer.by, offer.to, terms.get(offer.id))
            for offer in now.proposals
        ],
        offer_notes=dict.fromkeys(table.ruleset.binding_offers(engine.game), "")
        | offer_notes.readable(engine, access.seats, access.viewer),
    )
