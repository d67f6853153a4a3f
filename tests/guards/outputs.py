"""Everything that the site shows of a table to one reader, by whatever route."""

import re

from games.models.sql import seats_at
from games.pages.registry import GAME_PAGES
from games.pages.sheets import SHEETS
from games.sockets.frames import ClientState, FrameBuilder
from notifications.channels import chat, mail, push
from notifications.models import Delivery, Notice
from tests.guards.world import routes, ticket_of, undone

_OF_A_TABLE = re.compile(r"/t/<table_id>/(?!go/)|/api/tables|/shared/")
_OF_A_READER = ["/", "/profile/", "/account/data/", "/nudges/history/"]
_MASKED_TOKEN = re.compile(r"\b(?![0-9a-f]{64})[A-Za-z0-9]{64}\b")


def sheet_queries(table):
    """Every sheet, about each of the two seats that have secrets."""
    return [
        f"sheet={name}&seat={seat}&to={seat}&at=6&id={seat}" + "&card=fine_print" * (name == "card")
        for name in (*SHEETS, *GAME_PAGES[table.game].sheets)
        for seat in (1, 2)
    ]


def addresses(table, about, share_key):
    parts = {"table_id": table.pk, "id": table.pk, "pk": table.pk, "key": share_key}
    parts |= {"move": table.version, "person_id": about.pk}
    found = [route for route in routes() if _OF_A_TABLE.match(route)]
    found += ["/admin/games/table/", "/admin/games/table/<pk>/"]
    filled = [re.sub(r"<(\w+)>", lambda part: str(parts[part[1]]), route) for route in found]
    return [*filled, *_OF_A_READER, f"/admin/accounts/person/{about.pk}/"]


def fetched(caller, paths, method="GET", body=None):
    responses = {path: caller.ask(method, path, body) for path in paths}
    return {
        path: f"{response.status_code} {response.get('Location')} "
        + _MASKED_TOKEN.sub("", response.getvalue().decode())
        for path, response in responses.items()
    }


def frames(table, person, queries=()):
    """What one socket is sent on connecting, and on opening each sheet."""
    builder, sent = FrameBuilder(table, seats_at(table)), {}
    builder.update([])
    for query in queries or sheet_queries(table):
        client = ClientState(person, "en", query)
        sent[f"socket {query}"] = builder.frames([client])[client]
    return sent


def refusals(game, caller, attempts):
    """The answers to moves that might find a secret out."""
    answers, seat = {}, game.people.index(caller.person)
    for attempt in attempts:
        with undone():
            body = attempt | {"decision": game.view(seat).decision}
            path = f"/api/tables/{game.id}/moves"
            answers[f"refusal {attempt}"] = fetched(caller, [path], "POST", body)[path]
    return answers


def nudges(table, person):
    """As mail and push; with no person, for the group's chat."""
    told = []
    for notice in Notice.objects.filter(topic=str(table.pk), person=person).order_by("pk"):
        delivery = Delivery(notice=notice)
        if person is None:
            told.append((notice.is_open, chat._discord(delivery), chat._slack(delivery)))
        else:
            letter = mail.compose(delivery, person)
            told.append((letter.subject, letter.body, push._message(delivery, person, "")))
    return {f"nudges to {person}": str(told)}


def emailed_page(table, person, nobody):
    """What the link in their email opens, in a browser that is not signed in."""
    if not (path := ticket_of(person, table.pk)):
        return {}
    sheets = [f"{path}?sheet={name}&at=6" for name in GAME_PAGES[table.game].public_sheets]
    return fetched(nobody, [path, *sheets])
