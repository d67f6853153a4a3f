"""What CPUs and a shared device add to a table's page."""

from dataclasses import replace
from functools import partial

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import Person
from games.actions import local
from games.actions.cpus import seating, talk
from games.amounts import read_amount
from games.errors import Invalid
from games.models import Seat, Table
from games.pages.base import RenderFunction
from games.pages.context import NOTHING, RenderContext
from games.rulesets.base import Timing
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.seat import say
from games.rulesets.cpu.talk import Remark
from games.table import hand_off
from games.table.hand_off import Device

SAID_FOR_MOVES = 6
_STEPS = {"take": hand_off.take, "ask": hand_off.ask_for, "bid": hand_off.let_bid}


# CPUs


def asides(context: RenderContext) -> Markup:
    """What CPUs have said to the viewer alone: of an offer, for as long as it stands."""
    me = context.view.viewer
    talkers = [seat for seat in context.seats if seat.remarks]
    if me is None or not talkers:
        return NOTHING
    offering = {offer.by for offer in context.view.proposals if offer.to == me}
    return NOTHING.join(
        _bubble(context, seat, *last)
        for seat in talkers
        if (last := talk.last_aside(seat, me))
        and (seat.number in offering or context.table.version - last[0] < SAID_FOR_MOVES)
    )


def _bubble(context: RenderContext, seat: Seat, version: int, remark: Remark) -> Markup:
    words = context.say(say(context.table.ruleset, seat.token, remark))
    return context.render("local/bubble", seat=seat, version=version, words=words)


def _cpus_sheet(context: RenderContext) -> Markup:
    cast = {seat: CAST[seat.token].personality for seat in context.seats if seat.is_cpu}
    return context.render("local/cpus", cast=cast) if cast else NOTHING


def _set_pace(table: Table, person: Person, form: QueryDict) -> None:
    seating.set_pace(table.pk, person, fast=form.get("pace") == "fast")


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
        return context.render("local/hand_off", device=device, why=_errand(context, device))
    if ask is None:
        return context.render("local/between")
    # The bidder's controls, over nothing but the public's view of the game.
    bidder = replace(context, view=msgspec.structs.replace(view, viewer=device.seat))
    bidders = [seat for seat in _people(context) if seat in view.asks]
    return context.render("local/bidders", device=device, bidders=bidders) + decision(bidder)


def _errand(context: RenderContext, device: Device) -> str:
    ask = context.view.asks.get(device.seat)
    makers = [offer.by for offer in context.view.proposals if offer.to == device.seat]
    if ask and ask.timing is Timing.SEALED:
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


def _move_device(table: Table, person: Person, form: QueryDict) -> None:
    name, _colon, seat = form.get("step", "").partition(":")
    if name == "down":
        local.move_device(table.pk, person, hand_off.put_down)
    elif name in _STEPS:
        local.move_device(table.pk, person, partial(_STEPS[name], seat=read_amount(seat)))
    else:
        raise Invalid(_("That form holds no move. Reload the page and try again."))


def _abandon_sheet(context: RenderContext) -> Markup:
    is_running = context.table.is_local and not context.view.winners
    return context.render("local/abandon") if is_running else NOTHING


def _abandon(table: Table, person: Person, form: QueryDict) -> None:
    local.abandon(table.pk, person)


SHEETS: dict[str, RenderFunction] = {
    "cpus": _cpus_sheet,
    "device": _device_sheet,
    "abandon": _abandon_sheet,
}
HANDLERS = {"pace": _set_pace, "device": _move_device, "abandon": _abandon}
