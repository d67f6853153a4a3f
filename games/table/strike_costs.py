"""What the last strike would do to a player, and the warnings that say so."""

from enum import StrEnum
from typing import NamedTuple

from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import stand_ins
from games.table.engine import TableEngine
from games.table.terms import LastStrike


class StrikeCost(StrEnum):
    FORFEIT = "forfeit"
    STAND_IN = "stand_in"
    GAME_ENDS = "game_ends"
    """Everyone else has been struck out or has left, so the scores would decide."""


def strike_cost(engine: TableEngine) -> StrikeCost:
    if engine.terms.last_strike is LastStrike.FORFEIT:
        return StrikeCost.FORFEIT
    is_alone = len(engine.people) - len(stand_ins.abandoned(engine)) < 2
    return StrikeCost.GAME_ENDS if is_alone else StrikeCost.STAND_IN


class Warnings(NamedTuple):
    this_turn: Phrase
    this_market: Phrase
    missed_last_turn: Phrase
    missed_last_market: Phrase
    turns_left: Phrase
    markets_left: Phrase


def warnings(cost: StrikeCost, left: int) -> Warnings:
    """For someone who is `left` strikes from it."""
    if cost is StrikeCost.FORFEIT:
        return Warnings(
            _("Miss this turn and you forfeit the game."),
            _("Miss this market and you forfeit the game."),
            _("You forfeit once the turn is played."),
            _("That was your last, so you forfeit."),
            ngettext(
                "Miss your next turn and you forfeit the game.",
                "Miss {count} more turns and you forfeit the game.",
                left,
            ),
            ngettext(
                "Answer the next market, or you forfeit the game.",
                "Answer the next market: {count} more misses and you forfeit the game.",
                left,
            ),
        )
    if cost is StrikeCost.STAND_IN:
        return Warnings(
            _("Miss this turn and a stand-in takes over."),
            _("Miss this market and a stand-in takes over."),
            _("A stand-in takes over once the turn is played."),
            _("That was your last, so a stand-in takes over."),
            ngettext(
                "Miss your next turn and a stand-in takes over.",
                "Miss {count} more turns and a stand-in takes over.",
                left,
            ),
            ngettext(
                "Answer the next market, or a stand-in takes over.",
                "Answer the next market: {count} more misses and a stand-in takes over.",
                left,
            ),
        )
    return Warnings(
        _("Miss this turn and the game ends, as a forfeit."),
        _("Miss this market and the game ends, as a forfeit."),
        _("The game ends once the turn is played."),
        _("That was your last, so the game ends."),
        ngettext(
            "Miss your next turn and the game ends, as a forfeit.",
            "Miss {count} more turns and the game ends, as a forfeit.",
            left,
        ),
        ngettext(
            "Answer the next market, or the game ends, as a forfeit.",
            "Answer the next market: {count} more misses and the game ends, as a forfeit.",
            left,
        ),
    )
