"""What sets the levels apart."""

from msgspec import Struct

from games.rulesets.cpu.levels import Level


class Skill(Struct, frozen=True, kw_only=True):
    foresight: float
    """How much of the rent to come it takes into account."""
    blur: float
    """How far off its idea of a deed can be, as a share of the price."""
    temper: float
    """How much its character sways it."""
    cushion: int
    """The cash that it keeps when no rent threatens."""
    fair_share: float
    """The least that it must gain from a trade, as a share of what its partner gains."""
    opening: float
    """What its first offer leaves the partner, as a share of its own gain."""
    patience: int
    """Rounds between its offers."""
    thrifty: bool = False
    """Times its stays in Jail, and puts houses where they earn most."""
    borrows: bool = False
    """Mortgages spare deeds to buy and to build."""
    sharp: bool = False
    """Watches tokens, rivals' cash and the bank's houses, and puts together bigger trades."""


SKILLS = {
    Level.EASY: Skill(
        foresight=0.2,
        blur=0.4,
        temper=1,
        cushion=400,
        fair_share=0,
        opening=1.5,
        patience=8,
    ),
    Level.NORMAL: Skill(
        foresight=0.6,
        blur=0.25,
        temper=1,
        cushion=250,
        fair_share=0,
        opening=1,
        patience=4,
        thrifty=True,
    ),
    Level.HARD: Skill(
        foresight=1,
        blur=0,
        temper=0.8,
        cushion=150,
        fair_share=0.4,
        opening=0.9,
        patience=3,
        thrifty=True,
        borrows=True,
    ),
    Level.EXPERT: Skill(
        foresight=1,
        blur=0,
        temper=0.5,
        cushion=60,
        fair_share=0.6,
        opening=0.5,
        patience=1,
        thrifty=True,
        borrows=True,
        sharp=True,
    ),
}
