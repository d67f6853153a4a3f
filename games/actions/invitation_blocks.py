"""A block hides an invitation from the person invited, and shows to nobody else.

The lobby holds the seat and waits, as it would for anyone who has not answered.
"""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Block
from games.actions import nudges
from games.models import Invitation


def hide_blocked(invitations: QuerySet[Invitation]) -> set[int]:
    """Hides those whose person blocks, or is blocked by, anyone at the table. Gives their keys."""
    if not invitations.exists():  # Most lobbies have none, and the rest takes several queries.
        return set()
    person, table = OuterRef("person"), OuterRef("table")
    blocked = invitations.filter(
        Exists(Block.objects.filter(blocker=person, blocked__seats__table=table))
        | Exists(Block.objects.filter(blocked=person, blocker__seats__table=table)),
        is_hidden=False,
    )
    keys = {one.pk for one in blocked}
    Invitation.objects.filter(pk__in=keys).update(is_hidden=True)
    nudges.withdraw_invitations(blocked)
    return keys
