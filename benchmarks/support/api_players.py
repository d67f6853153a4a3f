"""Players on a bad line: they retry until they are answered, tap twice, and cut it fine."""

import random
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, NamedTuple

import requests

from benchmarks.support.site_clock import SiteClock

View = dict[str, Any]

PATIENCE_SECONDS = 180
HABITS = {"plain": 14, "twice": 5, "race": 1}
TURN_HOURS = 8
TURN_SECONDS = 5
MOVES_A_GAME = 40


class Acknowledged(NamedTuple):
    """A move that was answered with 200, so it is one event in this stretch of the log."""

    table: str
    seat: int
    after: int
    up_to: int


class Caller:
    def __init__(self, url: str, token: str, tally: Counter[str]) -> None:
        self._url, self._token, self._tally = url, token, tally

    def call(self, path: str, body: View | None = None, key: str = "") -> View | None:
        """The view, or None for a refusal. Without a body it is a GET."""
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Idempotency-Key": key or uuid.uuid4().hex,
        }
        method = "GET" if body is None else "POST"
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up_at:
            try:
                url = f"{self._url}/api/{path}"
                answer = requests.request(method, url, json=body, headers=headers, timeout=15)
                if answer.status_code < 500 and answer.status_code != 429:
                    return answer.json() if answer.ok else None
                self._tally["server_errors"] += answer.status_code >= 500
            except requests.RequestException:
                pass
            self._tally["retries"] += 1
            time.sleep(0.2)
        raise TimeoutError("The site never came back.")


class ApiTable:
    """Two friends, who play game after game. One that they walk away from ends in strikes."""

    def __init__(
        self, callers: list[Caller], clock: SiteClock, seed: int, tally: Counter[str]
    ) -> None:
        self._clock = clock
        self._callers, self._dice, self._tally = callers, random.Random(seed), tally
        self.acknowledged: list[Acknowledged] = []
        self.stop = threading.Event()

    def play(self) -> None:
        host, guest = self._callers
        while not self.stop.wait(0.2):
            room = host.call("tables", {"turn_hours": TURN_HOURS, "preset": "quick"})
            path = f"tables/{room['id']}" if room else ""
            if (
                room
                and guest.call("join", {"code": room["code"]})
                and host.call(f"{path}/start", {})
            ):
                for _move in range(MOVES_A_GAME):
                    if self.stop.wait(0.1) or not self._take_a_turn(path):
                        break

    def _take_a_turn(self, path: str) -> bool:
        for caller in self._callers:
            view = caller.call(path)
            if view is None or view["status"] != "playing":
                return False
            if view["decision"]:
                self._move(caller, f"{path}/moves", view)
        return True

    def _move(self, caller: Caller, path: str, view: View) -> None:
        move = view["moves"][0] | {"decision": view["decision"]}
        if self._dice.random() < 0.25:
            # It names no decision, so only its key keeps it from counting twice.
            move = {"move": "offer", "to": 1 - view["seat"], "give": {"cash": 1}, "take": {}}
        habit = self._dice.choices(list(HABITS), list(HABITS.values()))[0]
        if habit == "race":
            deadline = self._clock.real(datetime.fromisoformat(view["deadline"]).timestamp())
            left = min(deadline - time.time(), 2 * TURN_SECONDS)
            self.stop.wait(left + self._dice.uniform(-0.3, 0.1))
        key, taps = uuid.uuid4().hex, 2 if habit == "twice" else 1
        with ThreadPoolExecutor(taps) as thumbs:
            answers = thumbs.map(lambda _tap: caller.call(path, move, key), range(taps))
            versions = [answer["version"] for answer in answers if answer]
        self._tally[habit] += 1
        if versions:
            self._tally[f"{move['move']}_moves"] += 1
            self.acknowledged.append(
                Acknowledged(view["id"], view["seat"], view["version"], min(versions))
            )
