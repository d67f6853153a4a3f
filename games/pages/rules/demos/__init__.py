"""Little games on the real engine, played again from their steps on every request."""

from games.pages.rules.demos.base import Demo
from games.pages.rules.demos.buy import BuyDemo
from games.pages.rules.demos.pause import PauseDemo
from games.pages.rules.demos.rent import RentDemo
from games.pages.rules.demos.roll import RollDemo

DEMOS: dict[str, type[Demo]] = {demo.key: demo for demo in (RollDemo, BuyDemo, RentDemo, PauseDemo)}
