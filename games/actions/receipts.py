"""Answers that are kept so that a retried API call does its work once."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Person
from games.actions import clock_steps
from games.models import Receipt

KEPT = timedelta(days=7)


@transaction.atomic
def once(person: Person, digest: str, work: Callable[[], tuple[int, str]]) -> tuple[int, str]:
    """The status and body of the first call with this digest. A racing retry waits for it."""
    receipt, is_first = Receipt.objects.get_or_create(digest=digest, person=person)
    if is_first:
        receipt.status, receipt.body = work()
        receipt.save(update_fields=["status", "body"])
    return receipt.status, receipt.body


def prune() -> None:
    old = Receipt.objects.filter(created_at__lt=timezone.now() - KEPT)
    if not clock_steps.may_be_ahead():
        old.delete()
