"""How well a CPU plays. Any character plays at any level."""

from enum import StrEnum

from games.rulesets.phrase import phrase as _


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


TITLES = {
    Level.EASY: _("Easy"),
    Level.NORMAL: _("Normal"),
    Level.HARD: _("Hard"),
    Level.EXPERT: _("Expert"),
}
