"""A CPU in a seat: what it is shown, and how what it says is read."""

from typing import Any

from msgspec.structs import replace

from games.rulesets.base import AnyRuleset, Memory, Situation
from games.rulesets.cpu.cast import CAST, Traits
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.lines import LINES
from games.rulesets.cpu.talk import Remark
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _

CAREFUL = Traits(daring=-0.5, appetite=-0.2)


def situation(
    ruleset: AnyRuleset,
    state: Any,
    seat: int,
    character: str,
    level: Level,
    seed: int,
    memory: Memory,
) -> Situation[Any]:
    return _situation(ruleset, state, seat, CAST[character].traits, level, seed, memory)


def stand_in_situation(
    ruleset: AnyRuleset, state: Any, seat: int, seed: int, memory: Memory
) -> Situation[Any]:
    careful = _situation(ruleset, state, seat, CAREFUL, Level.NORMAL, seed, memory)
    return replace(careful, makes_offers=False)


def _situation(
    ruleset: AnyRuleset,
    state: Any,
    seat: int,
    traits: Traits,
    level: Level,
    seed: int,
    memory: Memory,
) -> Situation[Any]:
    """All that a CPU gets to think with: what a person in its seat would see."""
    return Situation(
        seat=seat,
        view=ruleset.view(state, seat),
        ask=next((ask for ask in ruleset.asks(state) if ask.seat == seat), None),
        legal=ruleset.legal(state, seat),
        traits=traits,
        level=level,
        seed=seed,
        memory=memory,
    )


def say(ruleset: AnyRuleset, character: str, remark: Remark) -> Phrase:
    lines = LINES[character][remark.occasion]
    line = lines[remark.line % len(lines)]
    if not remark.reason:
        return line
    return _("{line} {reason}", line=line, reason=ruleset.explain(remark.reason, remark.values))
