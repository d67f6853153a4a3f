"""A few words with an offer. They stay on their author's seat, out of the log."""

from collections.abc import Sequence

from accounts.models import Mute
from games.models import Seat
from games.rulesets.base import Proposal


def attach(seat: Seat, before: Sequence[Proposal], after: Sequence[Proposal], note: str) -> None:
    """Put the note on the offer that the seat has just made, and drop those of closed offers."""
    kept = {
        str(offer.id): seat.offer_notes.get(str(offer.id), "") if offer in before else note
        for offer in after
        if offer.by == seat.number
    }
    seat.offer_notes = {offer: text for offer, text in kept.items() if text}
    seat.save(update_fields=["offer_notes"])


def note_on(offer: Proposal, seats: Sequence[Seat], viewer: int | None) -> str:
    """For the two parties alone, and not for one who has muted the other."""
    author = seats[offer.by]
    note: str = author.offer_notes.get(str(offer.id), "")
    if not note or viewer is None or viewer not in (offer.by, offer.to):
        return ""
    muted = Mute.objects.filter(muter=seats[viewer].person_id, muted=author.person_id)
    return "" if muted.exists() else note
