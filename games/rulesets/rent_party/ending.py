"""Who wins."""

from games.rulesets.rent_party.facts import GameEnded
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Ending, Position
from games.rulesets.rent_party.worth import net_worths, still_in


def result(position: Position, ending: Ending) -> GameEnded:
    """The richest of those still in share the win."""
    worths, seats = net_worths(position), still_in(position)
    best = max(worths[seat] for seat in seats)
    return GameEnded(tuple(seat for seat in seats if worths[seat] == best), ending, tuple(worths))


def end_if_one_is_left(play: Play) -> None:
    if len(still_in(play.state)) == 1:
        play.emit(result(play.state, "last_one_in"))
