"""What sets the levels apart."""

from typing import Any

from msgspec import Struct, structs

from games.rulesets.cpu.levels import Level
from games.rulesets.rent_party.board import DEEDS


class Skill(Struct, frozen=True, kw_only=True):
    foresight: float
    """How much of the rent to come it takes into account."""
    hope: float
    """How much it makes of owning part of a color set."""
    blur: float
    """How far off its idea of a deed can be, as a share of the price."""
    temper: float
    """How much its character sways it."""
    cushion: int
    """The cash that it keeps when no rent threatens."""
    fair_share: float
    """The least that it must gain from a trade, as a share of what its partner gains."""
    wariness: float
    """What it must gain on top, as a share of the printed prices, in case it has misjudged."""
    opening: float
    """What its first offer leaves the partner, as a share of its own gain."""
    patience: int
    """Rounds between its offers."""
    keenness: float = 0.3
    """How much it bids of what a lot is worth to it beyond the printed total."""
    thrifty: bool = False
    """Times its stays in Jail, and puts houses where they earn most."""
    mortgages: int = 0
    """How many it will carry by choice, in order to buy and to build."""
    sharp: bool = False
    """Watches tokens, rivals' cash and the bank's houses, and puts together bigger trades."""


SKILLS = {
    Level.EASY: Skill(
        foresight=0.22,
        hope=0.3,
        blur=0.5,
        temper=1,
        cushion=480,
        fair_share=0,
        wariness=0,
        opening=1.3,
        patience=8,
    ),
    Level.NORMAL: Skill(
        foresight=0.42,
        hope=0.6,
        blur=0.25,
        temper=1,
        cushion=300,
        fair_share=0,
        wariness=0.05,
        opening=1,
        patience=5,
        thrifty=True,
    ),
    Level.HARD: Skill(
        foresight=1,
        hope=1,
        blur=0,
        temper=0.8,
        cushion=200,
        fair_share=0.4,
        wariness=0.2,
        opening=1.1,
        patience=4,
        thrifty=True,
        mortgages=4,
    ),
    Level.EXPERT: Skill(
        foresight=0.85,
        hope=0.6,
        blur=0,
        temper=0.5,
        cushion=60,
        fair_share=0.6,
        wariness=0.2,
        opening=0.5,
        patience=1,
        thrifty=True,
        mortgages=len(DEEDS),
        sharp=True,
    ),
}

# Where nobody is knocked out, what parts the levels is how much cash they leave idle.
_WITH_TABS: dict[Level, dict[str, Any]] = {
    Level.EASY: {"cushion": 650, "keenness": 0.6},
    Level.NORMAL: {"cushion": 350, "keenness": 0.4},
    Level.HARD: {"cushion": 200, "keenness": 0.3, "hope": 0.3, "foresight": 0.7, "mortgages": 0},
    Level.EXPERT: {"cushion": 0, "keenness": 0.25, "hope": 0, "foresight": 1},
}
SKILLS_WITH_TABS = {
    level: structs.replace(skill, **_WITH_TABS[level]) for level, skill in SKILLS.items()
}
