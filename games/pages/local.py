"""What CPUs and a shared device add to a table's page."""

from dataclasses import replace

import msgspec
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages.base import RenderFunction
from games.pages.context import NOTHING, RenderContext
from games.pages.table_info import SeatInfo
from games.rulesets.base import Timing
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.seat import say
from games.rulesets.cpu.talk import Remark
from games.table.hand_off import Device

SAID_FOR_MOVES = 6


# CPUs


def asides(context: RenderContext) -> Markup:
    """What CPUs have said to the viewer alone: of an offer, for as long as it stands."""
    if not context.own.asides:
        return NOTHING
    view, version = context.view, context.table.version
    return NOTHING.join(
        _bubble(context, context.seats[seat], said_at, remark)
        for seat, (said_at, remark) in context.own.asides.items()
        if version - said_at < SAID_FOR_MOVES
        or any((offer.by, offer.to) == (seat, view.viewer) for offer in view.proposals)
    )


def _bubble(context: RenderContext, seat: SeatInfo, version: int, remark: Remark) -> Markup:
    words = context.say(say(context.table.ruleset, seat.token, remark))
    return context.render("local/bubble", seat=seat, version=version, words=words)


def _cpus_sheet(context: RenderContext) -> Markup:
    cast = {seat: CAST[seat.token].personality for seat in context.seats if seat.is_cpu}
    return context.render("local/cpus", cast=cast) if cast else NOTHING


# A shared device


def shared_dock(context: RenderContext, device: Device, decision: RenderFunction) -> Markup:
    view = context.view
    ask = view.asks.get(device.seat)
    if device.shown:
        holder = (
            context.render("local/holder", device=device) if len(_people(context)) > 1 else NOTHING
        )
        return holder + asides(context) + decision(context)
    if device.lent or (ask and ask.timing is not Timing.OPEN):
        return context.render(
            "local/hand_off", device=device, why=_reason_for_hand_off(context, device)
        )
    if ask is None:
        return context.render("local/between")
    # The bidder's controls, over nothing but the public's view of the game.
    bidder = replace(context, view=msgspec.structs.replace(view, viewer=device.seat))
    bidders = [seat for seat in _people(context) if seat in view.asks]
    return context.render("local/bidders", device=device, bidders=bidders) + decision(bidder)


def _reason_for_hand_off(context: RenderContext, device: Device) -> str:
    ask = context.view.asks.get(device.seat)
    makers = [offer.by for offer in context.view.proposals if offer.to == device.seat]
    if ask and ask.timing.is_secret:
        return _("This answer is sealed. Everyone else, look away.")
    if makers:
        return _("There is an offer from %(names)s.") % {"names": context.names(makers)}
    if device.lent:
        return _("Make your moves or deals, then hand it back.")
    if ask and ask.timing is Timing.OFF_TURN:
        return _("There is something for you to settle.")
    return _("It is your turn.")


def _people(context: RenderContext) -> list[int]:
    return [seat for seat in context.view.still_in if not context.seats[seat].is_cpu]


def _device_sheet(context: RenderContext) -> Markup:
    if not context.table.is_shared or context.view.winners or context.view.pause:
        return NOTHING
    return context.render("local/device", people=_people(context))


def _abandon_sheet(context: RenderContext) -> Markup:
    is_running = context.table.is_local and not context.view.winners
    return context.render("local/abandon") if is_running else NOTHING


SHEETS: dict[str, RenderFunction] = {
    "cpus": _cpus_sheet,
    "device": _device_sheet,
    "abandon": _abandon_sheet,
}
