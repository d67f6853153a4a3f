"""A few words with an offer or a pause. They stay on a seat's or table's row, out of the log."""

from collections.abc import Sequence

from accounts.models import Block, Mute
from games.models import Seat, Table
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

    A note by someone whom the viewer has muted or blocked is left out.
    """
    authors = _authors(engine, seats, viewer)
    unheard = _unheard(seats[viewer]) if authors and viewer is not None else set()
    return {
        offer: author.offer_notes[str(offer)]
        for offer, author in authors.items()
        if not unheard or author.author_of(str(offer)) not in unheard
    }


def pause_note(table: Table, seats: Sequence[Seat], viewer: int | None) -> str:
    """For the players, but for those who have muted or blocked its author."""
    if viewer is None or not table.pause_note:
        return ""
    by = table.pause_note_by
    is_unheard = by is not None and seats[by].person_id in _unheard(seats[viewer])
    return "" if is_unheard else table.pause_note


def written_by(
    table: Table, seats: Sequence[Seat], viewer: int | None, person_id: int
) -> list[str]:
    """Someone's notes that are meant for the viewer, heard or not. A report quotes them."""
    if not table.started_at:
        return []
    authors = _authors(table.load_engine(), seats, viewer)
    notes = [
        (seat.author_of(str(one)), seat.offer_notes[str(one)]) for one, seat in authors.items()
    ]
    if viewer is not None and table.pause_note and table.pause_note_by is not None:
        notes.append((seats[table.pause_note_by].person_id, table.pause_note))
    return [text for author, text in notes if author == person_id]


def _authors(engine: TableEngine, seats: Sequence[Seat], viewer: int | None) -> dict[int, Seat]:
    ruleset, game = engine.ruleset, engine.game
    offers = [offer.id for offer in ruleset.proposals(game) if viewer in (offer.by, offer.to)]
    offers += ruleset.binding_offers(game)
    return {offer: seat for offer in offers for seat in seats if str(offer) in seat.offer_notes}


def _unheard(reader: Seat) -> set[int]:
    muted = Mute.objects.filter(muter=reader.person_id).values_list("muted", flat=True)
    blocked = Block.objects.filter(blocker=reader.person_id).values_list("blocked", flat=True)
    return set(muted.union(blocked))
