"""The faults that could cost a player, as Health, the metrics, `doctor` and moderators get them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import uptime
from games.models import Outage, Pulse
from games.models.uptime import AddressCheck, Cause
from games.table.sentences import duration
from games.translating import spoken
from notifications import failures, staff
from notifications.channels import registry

STEP_SHOWN_FOR = timedelta(days=1)
WORTH_TELLING = timedelta(minutes=5)
"""Moderators are not woken for a fault that is over sooner than this."""


class Fault(NamedTuple):
    kind: str
    since: datetime
    message: str


def kinds() -> list[str]:
    return [Cause.UNREACHABLE, Cause.STORAGE, Cause.CLOCK_STEP, *registry.channels()]


def current() -> list[Fault]:
    now, pulse, found = timezone.now(), Pulse.current(), []

    def add(kind: str, since: datetime, what: str, meanwhile: str) -> None:
        if uptime.is_past_waiting_for(since, now):
            meanwhile = _("This has lasted too long to wait for, so clocks are running again.")
        found.append(Fault(kind, since, f"{what} {meanwhile}"))

    stopped = _("Every clock stands still meanwhile.")
    if pulse and pulse.unreached_since and pulse.address_check == AddressCheck.TRUSTED:
        what = _("%(address)s no longer leads here: %(why)s. Check the proxy or tunnel.")
        what %= {"address": pulse.address, "why": pulse.why_unreached}
        add(Cause.UNREACHABLE, pulse.unreached_since, what, stopped)
    if pulse and pulse.store_failed_since:
        what = _("The database cannot store moves. Its disk may be full.")
        add(Cause.STORAGE, pulse.store_failed_since, what, stopped)
    for fault in failures.failing_channels(now):
        what = _("%(channel)s: nothing is getting out (%(why)s). Check its settings and service.")
        what %= {"channel": registry.label_of(fault.channel), "why": fault.why}
        add(
            fault.channel, fault.since, what, _("Clocks wait for players whom nothing has reached.")
        )
    steps = Outage.objects.filter(cause=Cause.CLOCK_STEP, end__range=(now - STEP_SHOWN_FOR, now))
    if step := steps.last():
        what = _(
            "The server’s clock jumped by %(length)s, and every deadline moved with it. "
            "Check that it is right."
        )
        found.append(
            Fault(
                step.cause,
                step.end,
                what % {"length": spoken(duration(abs(step.end - step.start)))},
            )
        )
    return found


def why_address_is_unguarded() -> str:
    """Nothing, if the clocks would stop when the public address stopped leading here."""
    pulse = Pulse.current()
    state = pulse.address_check if pulse else AddressCheck.OFF
    if state == AddressCheck.TRUSTED:
        return ""
    if not settings.PUBLIC_URL_IS_GIVEN:
        why = _("RENTPARTY_URL is not set.")
    elif not settings.CHECKS_ADDRESS:
        why = _("RENTPARTY_CHECK_ADDRESS is off.")
    elif not (pulse and pulse.why_unreached):
        why = _("The server has not tried its address yet.")
    elif state == AddressCheck.CONTRADICTED:
        why = _("Players get in, but the server cannot reach its own address: %(why)s.")
    else:
        why = _(
            "The server has never reached its own address, which many home routers forbid: %(why)s."
        )
    why %= {"why": pulse.why_unreached if pulse else ""}
    return _("The guard against a dead proxy or tunnel is off. %(why)s") % {"why": why}


def tell_moderators() -> None:
    now = timezone.now()
    for fault in current():
        if now - fault.since > WORTH_TELLING / settings.CLOCK_SPEED:
            name, subject = (
                f"{fault.kind}:{fault.since.timestamp():.0f}",
                _("The server has a fault"),
            )
            staff.tell_of_fault(name, subject, fault.message, reverse("admin:health"))
