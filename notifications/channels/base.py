"""What a channel must provide, and the error with which it reports a failure."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Q

from accounts.models import Person
from notifications.models import Delivery, Notice, Status

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Channel:
    key: str
    """Deliveries and preferences store it, and it names the channel's Celery queue."""
    label: "StrOrPromise"
    threads = 2
    lease = timedelta(seconds=45)
    """A worker keeps a delivery for this long, so it must be longer than a send can take."""
    most_together = 1
    """Above 1, a person's deliveries that are due together go to `send_together`."""
    settings_column: "StrOrPromise" = ""
    """With this heading for a column, the settings page lets players choose kinds for it."""
    settings_template = ""

    def deliveries(self, notice: Notice) -> list[Delivery]:
        """One unsaved delivery for each place that the notice goes to. The planner fills it in."""
        return [Delivery()] if notice.person else []

    def objection(self, person: Person) -> Status | None:
        """Why nothing can be sent to this person at present."""
        return None

    def reaches(self) -> Q:
        """A filter for the people whom it can reach. The lobby warns of those whom none can."""
        return Q(pk__in=[])

    def send(self, delivery: Delivery) -> Status:
        """Returns the final status, or raises `Undelivered`."""
        raise NotImplementedError

    def send_together(self, batch: Sequence[Delivery]) -> Status:
        """The same, for two or more of one person's deliveries, the most urgent first."""
        raise NotImplementedError

    def switch_off(self, delivery: Delivery) -> None:
        """Stops using a destination that is gone for good, and tells its owner."""

    def switch_on(self, person: Person) -> None:
        """Gives a destination that was switched off another try, before a test nudge."""

    def page_context(self, person: Person) -> dict[str, object]:
        """What `settings_template` and the admin show of this person's destinations."""
        return {}


class Undelivered(Exception):
    """`status` says what happens next. `why` is logged, so it must hold no address.

    RETRYING: try again, after `wait` at least. QUEUED: the same, but nothing is wrong.
    REFUSED: give up on this message. GONE: switch off this device, mailbox or chat.
    `is_theirs` puts the fault with the reader's own device or mailbox, so no clock waits for it.
    After `may_be_the_words`, deliveries that went together are each tried alone.
    """

    def __init__(
        self, status: Status, why: str, wait: timedelta = timedelta(), *, is_theirs: bool = False
    ) -> None:
        super().__init__(why)
        self.status = status
        self.wait = wait
        self.is_theirs = is_theirs
        self.may_be_the_words = False
