"""What a game offers the table's page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from django.http import QueryDict
from markupsafe import Markup

from games.pages.scene import NOTHING, Scene
from games.rulesets.base import Move

Drawer: TypeAlias = Callable[[Scene], Markup]


@dataclass(frozen=True)
class Region:
    """A part of the page that is sent again whenever its HTML changes."""

    name: str
    draw: Drawer
    public: bool = True
    """Drawn once for everyone, from the public's view."""


@dataclass(frozen=True)
class Sign:
    """A small icon beside a player's name."""

    icon: str
    meaning: str


@dataclass(frozen=True)
class Standing:
    score: int
    signs: Sequence[Sign]
    sheet: str
    """The query that opens the player's details."""


@dataclass(frozen=True, kw_only=True)
class GamePage:
    stylesheets: Sequence[str]
    stage: Callable[[Mapping[str, Markup]], Markup]
    """What never changes, such as a board, around the game's own regions."""
    regions: Sequence[Region]
    tools: Drawer
    """Links in the bar."""
    decision: Drawer
    """What the game puts in the dock."""
    sheets: Mapping[str, Drawer]
    """Opened by `?sheet=NAME`. One that has nothing to show draws nothing, and so closes."""
    public_sheets: Sequence[str] = ()
    """Those that an emailed link may open too, where they are drawn from the public's view."""
    readers: Mapping[str, Callable[[QueryDict], Move]]
    """For the forms that are typed into, by their `read` field."""
    progress: Callable[[Scene], str]
    standing: Callable[[Scene, int], Standing]
    final_scores: Callable[[Scene], tuple[str, Sequence[int]]]
    """What the scores are called, and each seat's."""


def confirming(move_name: str, template: str) -> Drawer:
    """A sheet that asks "are you sure?" for as long as the move is legal."""

    def sheet(scene: Scene) -> Markup:
        move = scene.can(move_name)
        return scene.draw(template, move=move) if move else NOTHING

    return sheet
