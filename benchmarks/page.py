"""A first visit to a busy table and a tap on it from a slow phone, and axe over every page."""

import tempfile

from benchmarks.support import report, server_database
from tests.support.server import Server


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--loads", type=report.count, default=5, help="cold loads to time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        # Playwright runs an event loop, which Django takes for async code.
        server_database.join(server.environment | {"DJANGO_ALLOW_ASYNC_UNSAFE": "true"})
        from benchmarks.support import page_timings

        report.show(page_timings.measure(server.url, options.loads), options)


if __name__ == "__main__":
    main()
