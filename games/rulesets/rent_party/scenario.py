"""A described position, checked and turned into a state."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from games.rulesets.rent_party.board import (
    COLOR_SETS,
    DECKS,
    DEEDS,
    HOTEL,
    JAIL,
    JAIL_TRIES,
    LOTS,
    SET_OF,
    SIZE,
    Deck,
)
from games.rulesets.rent_party.facts import MarketOpened, PassKept
from games.rulesets.rent_party.facts.deeds import set_houses
from games.rulesets.rent_party.lots import next_lots
from games.rulesets.rent_party.rules import SEAT_COUNTS, Rules, choose_rules
from games.rulesets.rent_party.state import State, blank
from games.rulesets.rent_party.worth import owns_set, still_in

Count = Annotated[int, Meta(ge=0, le=10**15)]
Place = Annotated[int, Meta(ge=0, lt=SIZE)]
Die = Annotated[int, Meta(ge=1, le=6)]

# These act before the first roll or by the clock, and a scenario has neither.
_IGNORED_RULES = ("quick_deal", "starting_bucks", "minute_limit")


class Impossible(Exception):
    """The scenario cannot be played."""


class Setup(Struct, forbid_unknown_fields=True):
    cash: Annotated[list[Count], Meta(min_length=SEAT_COUNTS[0], max_length=SEAT_COUNTS[-1])]
    at: list[Place] | None = None
    turn: Count = 0
    round: Annotated[int, Meta(ge=1, le=10**15)] = 1
    owners: dict[Place, Count] = {}
    houses: dict[Place, Annotated[int, Meta(ge=1, le=HOTEL)]] = {}
    mortgaged: list[Place] = []
    out: list[Count] = []
    jail: dict[Count, Annotated[int, Meta(ge=0, lt=JAIL_TRIES)]] = {}
    passes: dict[Deck, Count] = {}
    piggy_bank: Count = 0
    tabs: list[Count] | None = None
    lots: tuple[int, ...] = tuple(LOTS)
    market: bool = False


class Scenario(Struct, forbid_unknown_fields=True):
    position: Setup
    moves: list[dict[str, Any]]
    rules: dict[str, Any] = {}
    dice: list[tuple[Die, Die]] = []
    cards: dict[Deck, list[str]] = {}


def stage(scenario: Scenario) -> State:
    changes = {key: value for key, value in scenario.rules.items() if key not in _IGNORED_RULES}
    if changes.get("tabs"):  # They need a limit, and one of minutes will do.
        changes["minute_limit"] = scenario.rules.get("minute_limit")
    state = _seat_players(scenario.position, choose_rules("official", changes, over_days=False))
    _hand_out_deeds(state, scenario.position)
    _open_tabs(state, scenario.position)
    _line_up_lots(state, scenario.position)
    for deck, card_ids in scenario.cards.items():
        _stack(state, deck, card_ids)
    return state


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Impossible(complaint)


def _seat_players(setup: Setup, rules: Rules) -> State:
    seats = len(setup.cash)
    state = blank(rules, seats)
    state.cash, state.piggy_bank = setup.cash.copy(), setup.piggy_bank
    state.turn, state.round = setup.turn, setup.round
    if setup.at is not None:
        _require(len(setup.at) == seats, "`at` needs one space for each seat")
        state.at = setup.at.copy()
    for seat in setup.out:
        _require(seat < seats, f"there is no seat {seat}")
        _require(not state.out[seat], f"seat {seat} is listed twice in `out`")
        _require(not state.cash[seat], f"seat {seat} is out but has cash")
        state.out[seat] = True

    playing = still_in(state)
    _require(len(playing) > 1, "at least two seats must still be in")
    for seat in setup.turn, *setup.owners.values(), *setup.jail, *setup.passes.values():
        _require(seat in playing, f"seat {seat} is not in the game")
    for seat, tries in setup.jail.items():
        _require(state.at[seat] == JAIL, f"seat {seat} is in Jail but not at {JAIL}")
        state.jail[seat] = tries
    for deck, seat in setup.passes.items():
        PassKept(seat, deck).apply(state)
    return state


def _hand_out_deeds(state: State, setup: Setup) -> None:
    for space, seat in setup.owners.items():
        _require(space in DEEDS, f"space {space} has no deed")
        state.owners[space] = seat
    for space in setup.mortgaged:
        _require(space in setup.owners, f"space {space} is mortgaged but has no owner")
        _require(not state.mortgaged[space], f"space {space} is listed twice in `mortgaged`")
        state.mortgaged[space] = True
    for space, houses in setup.houses.items():
        _require(
            space in setup.owners and owns_set(state, setup.owners[space], space),
            f"space {space} has buildings but is not in a whole color set",
        )
        _require(
            not any(state.mortgaged[street] for street in SET_OF[space]),
            f"space {space} has buildings but its color set has a mortgage",
        )
        set_houses(state, space, houses)
    for name, streets in COLOR_SETS.items():
        built = [state.houses[street] for street in streets]
        _require(max(built) - min(built) <= 1, f"{name} is built unevenly")
    _require(state.bank_houses >= 0, "there are more houses than the supply")
    _require(state.bank_hotels >= 0, "there are more hotels than the supply")


def _open_tabs(state: State, setup: Setup) -> None:
    if setup.tabs is None:
        return
    _require(len(setup.tabs) == len(setup.cash), "`tabs` needs one amount for each seat")
    state.tabs = {seat: tab for seat, tab in enumerate(setup.tabs) if tab}
    _require(state.rules.tabs or not state.tabs, "a tab needs the rule `tabs`")
    for seat in state.tabs:
        _require(not state.out[seat], f"seat {seat} is out but has a tab")


def _line_up_lots(state: State, setup: Setup) -> None:
    _require(sorted(setup.lots) == list(LOTS), f"`lots` needs each of {list(LOTS)} once")
    _require(state.rules.market_days or not setup.market, "a market needs the rule `market_days`")
    state.lots = setup.lots
    if setup.market and (on_sale := next_lots(state)):
        MarketOpened(on_sale).apply(state)


def _stack(state: State, deck: Deck, card_ids: list[str]) -> None:
    rest, top = state.decks[deck], []
    for card_id in card_ids:
        copies = [card for card in rest if DECKS[deck][card].id == card_id]
        _require(bool(copies), f"the {deck} deck has no card {card_id!r} left to move")
        rest.remove(copies[0])
        top.append(copies[0])
    rest[:0] = top
