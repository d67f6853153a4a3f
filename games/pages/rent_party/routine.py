"""What “Lately in town” leaves out. The whole story has it all."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.rulesets.rent_party.facts import AnswerSealed, AuctionOpened, BidsShown
from games.rulesets.rent_party.sentences import tell
from games.table.view import Seen


def fold(moves: Mapping[int, Seen]) -> dict[int, Seen]:
    """The moves that tell less, because a sealed auction with no bid needs only its outcome."""
    folded, all_passed = {}, False
    for number, move in moves.items():  # The newest is first.
        routine = []
        for fact in reversed(move.facts):
            if isinstance(fact, BidsShown):
                all_passed = not any(fact.answers.values())
            if all_passed and isinstance(fact, BidsShown | AnswerSealed | AuctionOpened):
                routine.append(tell(fact))
                all_passed = not isinstance(fact, AuctionOpened)
        if routine:
            story = [sentence for sentence in move.story if sentence not in routine]
            folded[number] = replace(move, story=story)
    return folded
