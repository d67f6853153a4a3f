"""Deadlines with 100,000 running tables on PostgreSQL, against 1,000.

Real processes: one for the web, one for beat and deadlines, and one that mails the nudges to a
real mail server. It starts throw-away PostgreSQL and Redis servers.
"""

import tempfile
from contextlib import ExitStack, closing

from benchmarks.support import report, server_database, services
from benchmarks.support.mailbox import Mailbox
from tests.support.server import Server


def measure(tables: int, seconds: int, burst: int) -> dict[str, float]:
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        urls = running.enter_context(services.shared_stack())
        mail = running.enter_context(Mailbox())
        web = Server(folder, "--only", "web", EMAIL_URL=mail.url, **urls)
        running.enter_context(closing(web.prepare()))
        server_database.join(web.environment)
        from benchmarks.support import sweep_timings
        from rentparty.celery import queues

        the_rest = queues().keys() - {"deadlines"}
        web.beside("deadlines", "--only", "worker", "beat", "--queues", "deadlines").launch()
        web.beside("nudges", "--only", "worker", "--queues", *the_rest).launch()
        web.start()
        return sweep_timings.measure(web, tables, seconds, burst) | {"mails": len(mail.arrivals)}


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--tables", type=report.count, default=100_000)
    parser.add_argument("--seconds", type=report.count, default=30, help="of 20 due a second")
    parser.add_argument(
        "--burst", type=report.count, default=5000, help="how many fall due at once"
    )
    options = parser.parse_args()
    report.show(measure(options.tables, options.seconds, options.burst), options)


if __name__ == "__main__":
    main()
