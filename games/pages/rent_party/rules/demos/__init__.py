"""Little games on the real engine, played again from their steps on every request."""

from games.pages.rent_party.rules.demos.base import Demo
from games.pages.rent_party.rules.demos.buy import BuyDemo
from games.pages.rent_party.rules.demos.market import MarketDemo
from games.pages.rent_party.rules.demos.pause import PauseDemo
from games.pages.rent_party.rules.demos.rent import RentDemo
from games.pages.rent_party.rules.demos.roll import RollDemo

DEMOS: dict[str, type[Demo]] = {
    demo.key: demo for demo in (RollDemo, BuyDemo, RentDemo, MarketDemo, PauseDemo)
}
