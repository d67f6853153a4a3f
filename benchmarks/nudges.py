"""How soon a move's nudge is handed over, and how the draining of a backlog grows with its size.

A real `serve` sends to a real SMTP server and to a mock push service, both on loopback. With
--shared it runs on throw-away PostgreSQL and Redis servers.
"""

import argparse
import json
import math
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tqdm import tqdm

from benchmarks.support.services import shared_stack
from tests.support.push import PushService, wake_up
from tests.support.server import Api, Server, start_game
from tests.support.smtp import MailServer
from tests.support.waiting import until

SEATS = 3
# In this order, so that a turn ends without an auction.
PLAIN_MOVES = ("end_turn", "buy", "pay_tax", "roll")
POST_BACKLOG = """
from accounts.models import Person
from notifications import outbox
people = Person.objects.bulk_create(
    Person(name="Ada", email="%s-%%d@example.org" %% number, quiet_until="22:00")
    for number in range(%d)
)
nudge = dict(kind=outbox.Kind.TURN, title="Your move", line="Roll the dice.", path="/")
nudges = []
for person in people:
    nudges.append(outbox.Nudge(key=person.email, person_id=person.pk, topic=person.email, **nudge))
outbox.post(nudges)
"""


class Mailbox(MailServer):
    """Notes when each message came, and leaves it unparsed, to take little of the machine."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.arrivals: list[tuple[str, float]] = []

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        self.arrivals.append((envelope.rcpt_tos[0], time.monotonic()))
        return "250 OK"


def pass_the_turn(players: list[Api], told: Any) -> tuple[Api, float] | None:
    """Who is next, and when the move that made them so was sent. None if there is no sample."""
    table, (first, second, _third) = start_game(players)
    if second is players[0]:
        # The host has just been looking at the table, so their nudge is delayed on purpose.
        return None
    until(lambda: told(second, 0), what="word of the start")
    view = first.get(f"tables/{table}")
    while True:
        moves = [move for name in PLAIN_MOVES for move in view["moves"] if move["move"] == name]
        if not moves:
            return None
        sent_at = time.monotonic()
        view = first.post(f"tables/{table}/moves", {**moves[0], "decision": view["decision"]})
        if view["position"]["turn"] == 1:
            return second, sent_at


def hand_over(server: Server, push: PushService, mail: Mailbox, tables: int) -> dict[str, Any]:
    """From sending a turn's last move until the service has the next player's nudge."""
    everyone = server.players(*(f"player{n}@example.org" for n in range(tables * SEATS)))
    endpoints = wake_up(server, push, with_push=[player.email for player in everyone[::2]])

    def told(player: Api, since: float) -> list[float]:
        arrivals = mail.arrivals + [(push.url + each.path, each.at) for each in push.received]
        target = endpoints.get(player.email, player.email)
        return [at for where, at in arrivals if where == target and at > since]

    waits = []
    for first in tqdm(range(0, len(everyone), SEATS), "Hand-over", disable=None):
        if passed := pass_the_turn(everyone[first : first + SEATS], told):
            arrivals = until(lambda passed=passed: told(*passed), what="the nudge")
            waits.append(arrivals[0] - passed[1])
    return {
        "hand_overs": len(waits),
        "hand_over_p50_s": round(statistics.median(waits), 3),
        "hand_over_p99_s": round(sorted(waits)[math.ceil(len(waits) * 0.99) - 1], 3),
    }


def drain(server: Server, mail: Mailbox, count: int) -> float:
    """Seconds from the first to the last of this many mails, all posted in one transaction."""
    name = f"backlog{count}"
    mail.arrivals.clear()
    server.manage("shell", "--no-imports", "-c", POST_BACKLOG % (name, count))

    def arrived() -> dict[str, float]:
        return {to: at for to, at in mail.arrivals if to.startswith(name)}

    until(
        lambda: len(mail.arrivals) >= count and len(arrived()) == count, 60 + count, "the backlog"
    )
    return max(arrived().values()) - min(arrived().values())


def measure(tables: int, backlog: int, shared: bool) -> dict[str, Any]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        push, mail = running.enter_context(PushService(folder)), Mailbox()
        mail.start()  # type: ignore[no-untyped-call]
        running.callback(mail.stop)
        urls = running.enter_context(shared_stack()) if shared else {}
        server = Server(folder, EMAIL_URL=mail.url, **urls, **push.environment)
        running.enter_context(server)
        figures = hand_over(server, push, mail, tables)
        small, large = (drain(server, mail, count) for count in (backlog // 10, backlog))
    return figures | {
        "backlog": backlog,
        "drain_s": round(large, 2),
        "drain_tenth_s": round(small, 2),
        "drain_growth": round(large / small / 10, 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, help="about 2 in 3 give a hand-over")
    parser.add_argument("--backlog", type=int, default=10_000, help="compared with a tenth of it")
    parser.add_argument("--shared", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.tables, options.backlog, options.shared)
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
