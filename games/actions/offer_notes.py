"""A few words with an offer. They stay on their author's seat, out of the log."""

from collections.abc import Sequence

from accounts.models import Mute
from games.models import Seat
from games.rulesets.base import Proposal
from games.table.engine import TableEngine


def attach(seat: Seat, before: Sequence[Proposal], engine: TableEngine, note: str) -> None:
    """Put the note on the offer that the seat has just made, and drop those of closed offers."""
    binding = map(str, engine.ruleset.binding_offers(engine.game))
    kept = {offer: seat.offer_notes.get(offer, "") for offer in binding}
    kept |= {
        str(offer.id): seat.offer_notes.get(str(offer.id), "") if offer in before else note
        for offer in engine.ruleset.proposals(engine.game)
        if offer.by == seat.number
    }
    seat.offer_notes = {offer: text for offer, text in kept.items() if text}
    seat.save(update_fields=["offer_notes"])


def note_on(offer: Proposal, seats: Sequence[Seat], viewer: int | None) -> str:
    """For the two parties alone, and not for one who has muted the other."""
    return words_of(offer.id, seats, viewer) if viewer in (offer.by, offer.to) else ""


def words_of(offer: int, seats: Sequence[Seat], viewer: int | None) -> str:
    """Of an offer that the viewer may read, such as one of the ruleset's `binding_offers`."""
    author = next((seat for seat in seats if str(offer) in seat.offer_notes), None)
    if author is None:
        return ""
    note: str = author.offer_notes[str(offer)]
    if viewer is None:
        return note
    muted = Mute.objects.filter(muter=seats[viewer].person_id, muted=author.person_id)
    return "" if muted.exists() else note
