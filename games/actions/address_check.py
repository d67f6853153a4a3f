"""Records whether the public address leads here. `rentparty.reachability` does the asking."""

import secrets
import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.actions import clock_steps
from games.models import Pulse
from games.models.uptime import AddressCheck


@transaction.atomic
def start(address: str) -> None:
    """An address that has worked before is trusted from the start. With none, the check is off."""
    pulse = Pulse.locked()
    pulse.instance = secrets.token_hex(16)
    if address != pulse.address:
        pulse.address, pulse.reached_at, pulse.unreached_since = address, None, None
        pulse.address_check = AddressCheck.UNPROVEN if address else AddressCheck.OFF
        pulse.why_unreached = ""
    pulse.save()


def proof(challenge: str) -> str:
    """Nothing else can give this answer: not a cache, another site or a copy of this one."""
    instance = Pulse.objects.values_list("instance", flat=True).first()
    return salted_hmac("address check", f"{instance} {challenge}", algorithm="sha256").hexdigest()


def record(took: timedelta, problem: str, *, player_got_in: bool) -> None:
    """`player_got_in` says that one came by that address after a check with the same problem."""
    answered = time.monotonic()
    clock_steps.record_if_any()
    with transaction.atomic():
        pulse = Pulse.locked()
        # It is counted back from now, since a step of the clock or a wait may have come between.
        asked_at = timezone.now() - took - timedelta(seconds=time.monotonic() - answered)
        pulse.why_unreached = problem
        if not problem:
            pulse.address_check = AddressCheck.TRUSTED
            pulse.reached_at, pulse.unreached_since = asked_at, None
        else:
            pulse.unreached_since = pulse.unreached_since or asked_at
            if player_got_in:
                pulse.address_check = AddressCheck.CONTRADICTED
        pulse.save()
