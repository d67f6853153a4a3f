from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import say, situation
from games.rulesets.rent_party import RENT_PARTY


def think(game, seat, level="expert", character="fenn", memory=None):
    seen = situation(RENT_PARTY, game.state, seat, character, Level(level), 1, memory or {})
    return RENT_PARTY.think(seen)


def said(thought, character="fenn"):
    return say(RENT_PARTY, character, thought.remark).render()


def finish_turn(game, seat, level="expert", character="fenn", memory=None):
    """Let a CPU play while it is awaited. Gives its moves and its memory."""
    played = []
    while seat in RENT_PARTY.awaited(game.state):
        thought = think(game, seat, level, character, memory)
        game.play((seat, thought.move))
        played.append(thought.move)
        memory = thought.memory
    return played, memory
