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


def readable(engine: TableEngine, seats: Sequence[Seat], viewer: int | None) -> dict[int, str]:
    """By offer: the notes on the viewer's own offers, and those that bind, which are public.

    A note by someone whom the viewer has muted is left out.
    """
    ruleset, game = engine.ruleset, engine.game
    offers = [offer.id for offer in ruleset.proposals(game) if viewer in (offer.by, offer.to)]
    offers += ruleset.binding_offers(game)
    authors = {offer: seat for offer in offers for seat in seats if str(offer) in seat.offer_notes}
    muted = set()
    if authors and viewer is not None:
        muted = set(
            Mute.objects.filter(muter=seats[viewer].person_id).values_list("muted", flat=True)
        )
    return {
        offer: author.offer_notes[str(offer)]
        for offer, author in authors.items()
        if author.person_id not in muted
    }
