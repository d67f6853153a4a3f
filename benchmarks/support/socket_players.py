"""Four players at one of our tables, who read their moves off the page as a browser gets it."""

import asyncio
import html
import json
import re
import time
from typing import Any
from urllib.parse import urlencode

import requests
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from tests.support.server import Api, Server

_DECISION = re.compile(r'name="decision" value="([^"]+)"')
_BUTTON = re.compile(r'name="play" value="([^"]+)"')
_PREFERRED = ("roll", "buy", "pass", "end_turn", "decline")
_CSRF_SECRET = "x" * 32


class Table:
    def __init__(self, url: str, described: dict[str, Any]) -> None:
        self.url, self.id, self.seats = url, described["id"], described["seats"]
        self.sockets: list[ClientConnection] = []
        self.docks = [""] * len(self.seats)
        self.versions = [0] * len(self.seats)
        self.moves = 0

    async def open_socket(self, seat: int) -> ClientConnection:
        return await connect(
            f"ws{self.url.removeprefix('http')}/t/{self.id}/socket",
            origin=Origin(self.url),
            additional_headers={"Cookie": self.seats[seat]["cookie"]},
            compression=None,
            proxy=None,
            open_timeout=60,
        )

    async def connect(self) -> None:
        for seat in range(len(self.seats)):
            self.sockets.append(await self.open_socket(seat))
            await self._hear(seat)

    async def move(self) -> None:
        """Done when all four have it."""
        seat, fields = self._choose()
        answer = await self._send(seat, str(self.moves), fields)
        assert "refusal" not in answer, answer
        await self._all_reach(self.versions[seat])

    async def timed_form_post(self, browser: requests.Session) -> float:
        """The post, and the page that it redirects to."""
        seat, fields = self._choose()
        cookies = self._cookies(seat)
        form = fields | {"key": str(self.moves), "csrfmiddlewaretoken": _CSRF_SECRET}
        start = time.perf_counter()
        browser.post(f"{self.url}/t/{self.id}/", form, cookies=cookies).raise_for_status()
        took = time.perf_counter() - start
        browser.cookies.clear()
        await self._all_reach(max(self.versions) + 1)
        return took

    async def timed_api_call(self, api: Api) -> float:
        seat, fields = self._choose()
        api.session.headers["Authorization"] = f"Bearer {self.seats[seat]['token']}"
        move = json.loads(fields["play"])[0] | {"decision": fields["decision"]}
        start = time.perf_counter()
        view = api.post(f"tables/{self.id}/moves", move)
        took = time.perf_counter() - start
        await self._all_reach(view["version"])
        return took

    async def say(self, seat: int, text: str) -> None:
        """Posted as the page's script posts it."""
        answer = await asyncio.to_thread(
            requests.post,
            f"{self.url}/t/{self.id}/chat/",
            {"text": text, "csrfmiddlewaretoken": _CSRF_SECRET},
            cookies=self._cookies(seat),
            headers={"Accept": "application/json"},
        )
        assert answer.json() == {}, answer.text

    async def close(self) -> None:
        await asyncio.gather(*(line.close() for line in self.sockets))

    async def _send(self, seat: int, key: str, fields: dict[str, str]) -> dict[str, Any]:
        message = {"do": "move", "key": key, "fields": urlencode(fields)}
        await self.sockets[seat].send(json.dumps(message))
        while "answers" not in (frame := await self._hear(seat)):
            pass
        return frame

    def _cookies(self, seat: int) -> dict[str, str]:
        return dict([self.seats[seat]["cookie"].split("="), ("csrftoken", _CSRF_SECRET)])

    def _choose(self) -> tuple[int, dict[str, str]]:
        """Buys whatever it can, except now and then, so that there are auctions too."""
        wanted = ("decline", *_PREFERRED) if self.moves % 5 == 0 else _PREFERRED
        for seat, dock in enumerate(self.docks):
            plays = [html.unescape(play) for play in _BUTTON.findall(dock)]
            if plays and (decision := _DECISION.search(dock)):
                liked = (play for name in wanted for play in plays if f'"{name}"' in play)
                return seat, {"play": next(liked, plays[-1]), "decision": decision[1]}
        raise AssertionError(f"Nobody can move: {self.docks}")

    async def _all_reach(self, version: int) -> None:
        self.moves += 1
        for seat in range(len(self.seats)):
            while self.versions[seat] < version:
                await self._hear(seat)

    async def _hear(self, seat: int) -> dict[str, Any]:
        frame: dict[str, Any] = json.loads(await self.sockets[seat].recv())
        self.versions[seat] = frame.get("version", self.versions[seat])
        self.docks[seat] = frame.get("regions", {}).get("dock", self.docks[seat])
        return frame


def start_tables(server: Server, count: int) -> list[Table]:
    code = f"from benchmarks.support.table_setup import start_tables; start_tables({count})"
    lines = server.manage("shell", "--no-imports", "-c", code).splitlines()
    return [Table(server.url, json.loads(line)) for line in lines]
