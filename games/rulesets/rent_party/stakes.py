"""What a deed would mean for the color sets. These read a state or a view alike."""

from games.rulesets.rent_party.board import SET_OF
from games.rulesets.rent_party.state import Position


def needed_by(position: Position, space: int) -> int | None:
    """The seat that has every other street of this one's set."""
    holders = {position.owners[street] for street in SET_OF[space] if street != space}
    return holders.pop() if len(holders) == 1 else None
