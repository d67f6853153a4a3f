"""The sheets that every table has."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.actions.play import NOTE_LIMIT
from games.pages import local, log, reminding, since
from games.pages.base import GamePage, RenderFunction, confirming, ended_decision
from games.pages.context import NOTHING, RenderContext
from games.pages.recap import finale
from games.pages.registry import GAME_PAGES
from games.pages.summary import describe
from games.table.moves import OfferSeat, WithdrawSeat
from games.table.sentences import duration
from games.table.state import Reason
from games.table.terms import FINAL_CALL


def _menu(context: RenderContext) -> Markup:
    in_joining_order = sorted(context.seats, key=lambda seat: seat.id)
    return context.render(
        "sheets/menu",
        summary=describe(context.table),
        joined=in_joining_order,
        to_offer=[move.seat for move in context.moves if isinstance(move, OfferSeat)],
        guide=GAME_PAGES[context.table.game].guide,
        has_digest=bool(GAME_PAGES[context.table.game].digest),
    )


def _pause(context: RenderContext) -> Markup:
    if context.table.is_local:
        return NOTHING
    if context.view.vote or not context.can("pause"):
        voting = _("A vote has begun, so you cannot ask for a pause until it ends.")
        reason = voting if context.view.vote else _("You cannot ask for a pause right now.")
        return ended_decision(context, _("Ask for a pause"), reason)
    tomorrow = timezone.localdate() + timedelta(days=1)
    return context.render("sheets/pause", tomorrow=tomorrow, note_limit=NOTE_LIMIT)


def _leave(context: RenderContext) -> Markup:
    view = context.view
    if (move := context.can("forfeit")) is None:
        return NOTHING
    gone = {seat for seat, stand_in in view.stand_ins.items() if stand_in.reason is not Reason.AWAY}
    playing = {seat for seat in view.still_in if not context.seats[seat].is_cpu} - gone
    return context.render("sheets/leave", move=move, is_last=playing == {view.viewer})


def _offer_seat(context: RenderContext) -> Markup:
    moves = {
        move.seat: move for move in context.moves if isinstance(move, OfferSeat | WithdrawSeat)
    }
    seat = context.number("seat", moves)
    return NOTHING if seat is None else context.render("sheets/offer_seat", move=moves[seat])


SHEETS: dict[str, RenderFunction] = {
    "menu": _menu,
    "story": log.story_sheet,
    "since": since.sheet,
    "recap": finale.sheet,
    "remind": reminding.sheet,
    "pause": _pause,
    "call_it_a_day": confirming("call_it_a_day", "sheets/call_it_a_day"),
    "final_call": confirming("final_call", "sheets/final_call", length=duration(FINAL_CALL)),
    "leave": _leave,
    "offer_seat": _offer_seat,
    **local.SHEETS,
}


def public_sheets(game: GamePage) -> dict[str, RenderFunction]:
    """Those that an emailed link may open."""
    every = SHEETS | dict(game.sheets)
    return {name: every[name] for name in ("story", "since", *game.public_sheets)}
