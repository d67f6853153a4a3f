"""A CPU's next move."""

from games.rulesets.base import Situation, Thought
from games.rulesets.chance import FastChance
from games.rulesets.rent_party.cpu.imagine import imagine
from games.rulesets.rent_party.moves import Buy, Reject
from games.rulesets.rent_party.safe import safe_move
from games.rulesets.rent_party.view import View


def think(situation: Situation[View]) -> Thought:
    move = next((move for move in situation.legal if isinstance(move, Reject | Buy)), None)
    if move is None and situation.ask:
        state = imagine(situation.view, FastChance(situation.seed))
        return Thought(safe_move(state, situation.seat), situation.memory)
    return Thought(move, situation.memory)
