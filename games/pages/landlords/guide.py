"""The rules page, the sheets to print, and what a first game explains."""

from collections.abc import Callable

from markupsafe import Markup

from games.pages.base import Guide, Tip
from games.pages.context import RenderContext
from games.pages.landlords.faces import DESIGN_FACES, FACES, HOME_FACES
from games.pages.rendering import render
from games.rulesets.landlords import rules
from games.rulesets.landlords.cards import ACTIONS, COPIES_OF_A_DESIGN, ISSUES, PILE, POLICIES
from games.rulesets.landlords.policies import is_voting
from games.rulesets.phrase import phrase as _
from games.translating import spoken

PAPER_TOKENS = {1: 100, 5: 40}
"""How many there are of each value."""
_RULES = {"draw": "draw", "buy": "buying", "bid": "buying", "lobby": "policies"}
_RULES |= {"council": "pledges", "verdict": "promises"}


def rulebook() -> Markup:
    decks = {
        "properties": list(DESIGN_FACES.values()),
        "actions": [FACES[key] for key in ACTIONS],
        "issues": [FACES[key] for key in ISSUES],
        "policies": [FACES[key] for key in POLICIES],
    }
    return _render("rulebook", decks=decks, copies=COPIES_OF_A_DESIGN)


def paper_game() -> Markup:
    cards = [*HOME_FACES.values(), *(FACES[key] for key in [*PILE, *POLICIES])]
    return _render("paper", cards=cards + [None] * rules.POLICY_SLOTS)


def _render(template: str, **values: object) -> Markup:
    return render(f"landlords/{template}", rules=rules, tokens=PAPER_TOKENS, say=spoken, **values)


def _decision(context: RenderContext) -> str:
    decision: str = context.view.game.waiting.get(context.view.viewer, "")
    return decision


def _asked(decision: str) -> Callable[[RenderContext], bool]:
    return lambda context: _decision(context) == decision


LANDLORDS_GUIDE = Guide(
    page="landlords_rules",
    rule=lambda context: _RULES.get(_decision(context), "round"),
    tips=(
        Tip(
            "draw",
            _("Red cards are issues, which lower a property’s rent. Put each on a rival’s."),
            lambda context: context.can("play_issue") is not None,
        ),
        Tip(
            "buying",
            _("A property pays you rent every round, so buy early. At the end only cash counts."),
            _asked("buy"),
        ),
        Tip(
            "pledges",
            _("A pledge is cash that you spend on votes, in secret. It is gone, win or lose."),
            lambda context: _decision(context) == "council" and is_voting(context.view.game),
        ),
        Tip(
            "council",
            _("Bid the most that you would pay. The winner pays only 1 more than the next bid."),
            lambda context: _decision(context) == "council" and bool(context.view.game.lots),
        ),
        Tip(
            "policies",
            _("Each 1 that you spend is a vote, and is gone, win or lose. A pass is final."),
            _asked("lobby"),
        ),
        Tip(
            "actions",
            _("Green cards are actions. Tap one to play it, free and at any time, or keep it."),
            lambda context: bool(context.can("play_action")) and not context.can("play_issue"),
        ),
    ),
)
