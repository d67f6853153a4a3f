"""The moves that every table offers, whatever the game."""

from datetime import datetime

from games.rulesets.base import Move


class TableMove(Move, frozen=True):
    pass


class AskPause(TableMove, frozen=True, tag="pause", omit_defaults=True):
    """Ask for a pause, or agree to the one asked for."""

    return_at: datetime | None = None


class CallItADay(TableMove, frozen=True, tag="call_it_a_day"):
    """Ask to end the game on the scores as they stand, or agree to."""


class KeepPlaying(TableMove, frozen=True, tag="keep_playing"):
    pass


class Ready(TableMove, frozen=True, tag="ready"):
    pass


class NotReady(TableMove, frozen=True, tag="not_ready"):
    pass


class GiveFinalCall(TableMove, frozen=True, tag="final_call"):
    pass


class LeaveToStandIn(TableMove, frozen=True, tag="leave_to_stand_in"):
    """Let a stand-in play your seat from now on."""


class ComeBack(TableMove, frozen=True, tag="come_back"):
    """Take your seat back from its stand-in. If you are away, you are then back in every game."""


class Remind(TableMove, frozen=True, tag="remind"):
    """Send the nudge of someone whom the table is waiting for again."""

    to: int


class GiveTime(TableMove, frozen=True, tag="give_time"):
    """Add one more deadline to another player's clock."""

    to: int


class OfferSeat(TableMove, frozen=True, tag="offer_seat"):
    """Ask to offer an abandoned seat to a newcomer, or agree to."""

    seat: int


class WithdrawSeat(TableMove, frozen=True, tag="withdraw_seat"):
    """Stop offering it."""

    seat: int


TABLE_MOVES = (
    AskPause,
    CallItADay,
    KeepPlaying,
    Ready,
    NotReady,
    GiveFinalCall,
    LeaveToStandIn,
    ComeBack,
    Remind,
    GiveTime,
    OfferSeat,
    WithdrawSeat,
)
