"""What was sent to someone and why something was not, and how long that is kept."""

from datetime import timedelta

from django.db.models import Case, Exists, OuterRef, Prefetch, QuerySet, When

from accounts.models import Person
from notifications.channels import registry
from notifications.clock import ClockReading, with_reading
from notifications.models import Delivery, Notice

KEPT_FOR = timedelta(days=30)
PRUNED_AT_ONCE = 900


def of(person: Person) -> QuerySet[Notice]:
    """Their notices, newest first. A notice that never had a delivery is left out."""
    places = (When(channel=key, then=place) for place, key in enumerate(registry.channels()))
    deliveries = Delivery.objects.order_by("reminder", Case(*places), "pk")
    return (
        Notice.objects.filter(Exists(Delivery.objects.filter(notice=OuterRef("pk"))), person=person)
        .prefetch_related(Prefetch("deliveries", deliveries))
        .order_by("-pk")
    )


@with_reading
def prune(clock: ClockReading) -> None:
    now = clock.now
    old = Notice.objects.filter(created_at__lt=now - KEPT_FOR)
    over = old.exclude(is_open=True, expires_at__gt=now).values_list("pk", flat=True)
    if ids := list(over[:PRUNED_AT_ONCE]):
        with clock.storing():
            Notice.objects.filter(pk__in=ids).only("pk").delete()
