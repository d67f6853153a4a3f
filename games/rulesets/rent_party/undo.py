"""Undoing a run of building, selling, mortgaging and lifting, from its last move back.

Nothing else has happened since, so each step returns to a position that the rules allowed.
An offer that a mortgage made lapse stays lapsed, since both parties have been told so.
"""

from collections.abc import Callable
from typing import Any

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import building, facts, mortgages
from games.rulesets.rent_party.board import SET_OF
from games.rulesets.rent_party.moves import Build, Mortgage, Sell, Undo, Unmortgage
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import DeedMove, Position, Undoable
from games.rulesets.rent_party.tabs import tab_of

_DEED_MOVES: dict[type, tuple[DeedMove, Callable[[Play, int, Any], None]]] = {
    Build: ("build", building.build),
    Sell: ("sell", building.sell),
    Mortgage: ("mortgage", mortgages.mortgage),
    Unmortgage: ("unmortgage", mortgages.unmortgage),
}
PART_OF_A_RUN = frozenset({*_DEED_MOVES, Undo})


def can_undo(position: Position, seat: int) -> bool:
    return bool(position.undoable) and position.undoable[-1].seat == seat


def play_on_deed(play: Play, seat: int, move: Build | Sell | Mortgage | Unmortgage) -> None:
    """Play the move, and keep what it takes to undo it."""
    state, (name, play_move) = play.state, _DEED_MOVES[type(move)]
    cash, tab, houses = state.cash[seat], tab_of(state, seat), state.houses.copy()
    play_move(play, seat, move)
    if not can_undo(state, seat):
        end_run(play)
    stood = {at: houses[at] for at in SET_OF[move.space] if houses[at] != state.houses[at]}
    gained, repaid = state.cash[seat] - cash, tab - tab_of(state, seat)
    play.emit(facts.MadeUndoable(Undoable(seat, name, move.space, stood, gained, repaid)))


def undo(play: Play, seat: int, move: Undo) -> None:
    if not can_undo(play.state, seat):
        raise RuleViolation(_("There is nothing to undo: a move is final once the game moves on."))
    step = play.state.undoable[-1]
    play.emit(facts.Undone(step))
    if step.cash > 0:
        play.pay(seat, "bank", step.cash, "undo", step.space)
    elif step.cash < 0:
        # This is the seat's own cash coming back, so no tab takes a share of it.
        play.emit(facts.Paid("bank", seat, -step.cash, "undo", step.space))


def end_run(play: Play) -> None:
    if play.state.undoable:
        play.emit(facts.MadeFinal())
