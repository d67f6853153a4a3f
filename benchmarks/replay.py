"""What a step of the replay costs in a short game and in a very long one.

python -m benchmarks.replay
"""

import json
import time
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import requests

from tests.support.server import Server

STEPS = 200
# So much money that six random players never finish.
_SET_UP = """
import json
from tests.recap.played import Played
from tests.support.people import client_for
game = Played(6, rules={{"starting_bucks": 10000, "salary": 1000}}).play({moves} - 2).finish()
cookies = {{name: cookie.value for name, cookie in client_for(game.people[0]).cookies.items()}}
print(json.dumps([game.url, game.table.version, cookies]))
"""


def measure(server: Server, moves: int) -> None:
    code = _SET_UP.format(moves=moves)
    path, last, cookies = json.loads(server.manage("shell", "--no-imports", "-c", code))
    session = requests.Session()
    session.cookies.update(cookies)

    def milliseconds(page: str, accept: str = "application/json") -> float:
        started = time.perf_counter()
        session.get(server.url + path + page, headers={"Accept": accept}).raise_for_status()
        return 1000 * (time.perf_counter() - started)

    milliseconds("replay/1/")
    first = milliseconds(f"replay/{last}/")
    random = Random(moves)
    steps = [milliseconds(f"replay/{random.randint(1, last)}/") for _step in range(STEPS)]
    recaps = [milliseconds("", "text/html") for _view in range(2)]
    print(
        f"{last:,} moves: a step {median(steps):.0f} ms (p95 {quantiles(steps, n=20)[-1]:.0f}), "
        f"the first jump to the end {first:.0f} ms, the final screen {recaps[0]:.0f} ms "
        f"and then {recaps[1]:.0f} ms, the download {milliseconds('game.json'):.0f} ms"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(folder) as running:
        for length in 200, 10_000:
            measure(running, length)
