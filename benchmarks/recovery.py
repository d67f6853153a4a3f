"""How soon a page says that its network is lost, and how soon it is itself again afterwards."""

import tempfile

from benchmarks.support import report, server_database
from benchmarks.support.proxy import Proxy
from tests.support.server import Server


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--losses", type=report.count, default=5, help="of each kind")
    parser.add_argument("--seconds", type=report.count, default=20, help="of a silent loss")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, Proxy() as proxy:
        proxy.site_port = server.port
        # Playwright runs an event loop, which Django takes for async code.
        server_database.join(server.environment | {"DJANGO_ALLOW_ASYNC_UNSAFE": "true"})
        from benchmarks.support import lost_network

        report.show(lost_network.measure(proxy, options.losses, options.seconds), options)


if __name__ == "__main__":
    main()
