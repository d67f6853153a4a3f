"""Each card's rule, written from its effect so that the two cannot disagree."""

from typing import assert_never

from games.rulesets.landlords.cards import vocabulary as v
from games.rulesets.landlords.sentences.names import KIND_NAMES, KIND_PLURALS, signed
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext


def rule_text(card: v.Action | v.Issue | v.Policy) -> Phrase:
    if isinstance(card, v.Action):
        return _action(card.does)
    if isinstance(card, v.Issue):
        return _issue(card)
    parts = [_change(change) for change in card.changes]
    if card.ends_game:
        parts.append(_("the game ends after this round’s collection"))
    return (
        _("When it passes, {parts}.", parts=parts) if card.ends_game else _("{parts}.", parts=parts)
    )


def _action(effect: v.AnyEffect) -> Phrase:
    match effect:
        case v.Gain(amount, per):
            if per is None:
                return _("Gain {n} in cash.", n=amount)
            return _("Gain {n} for each {kind} you own.", n=amount, kind=KIND_NAMES[per])
        case v.Take(amount):
            return _("Take {n} from a rival at the collection.", n=amount)
        case v.Levy(amount):
            return _("Take {n} from every rival at the collection.", n=amount)
        case v.Improve(amount, stays):
            if stays:
                return _("A property of yours pays {n} more from now on.", n=amount)
            return _("A property of yours pays {n} more this round.", n=amount)
        case v.Spoil(amount):
            return _("A rival’s property pays {n} less this round.", n=amount)
        case v.Fix(everywhere):
            if everywhere:
                return _("Fix every issue on all your properties.")
            return _("Fix every issue on one of your properties.")
        case v.Shield():
            return _("Arm it now. It stops the next card that a rival plays on you.")
        case v.Draw(amount):
            return ngettext("Draw a card.", "Draw {count} cards.", amount)
        case v.Steal():
            return _("Take an action at random from a rival’s hand, if they hold any.")
        case v.Sway(amount):
            return ngettext(
                "Add a free vote to Yay or Nay.",
                "Add {count} free votes to Yay or Nay.",
                amount,
            )
        case v.Sell(times):
            return _("Sell a property of yours for {n} times its base rent.", n=times)
        case _:
            assert_never(effect)


def _issue(issue: v.Issue) -> Phrase:
    target = KIND_NAMES[issue.only] if issue.only else _("property")
    if issue.stays:
        return _("One {target} pays {n} less until this is fixed.", target=target, n=issue.lowers)
    return _("One {target} pays {n} less this round.", target=target, n=issue.lowers)


def _change(change: v.Change) -> Phrase:
    which = KIND_PLURALS[change.kind] if change.kind else _("properties")
    bounds = [_("{n} or more", n=change.base_at_least)] if change.base_at_least else []
    bounds += [_("{n} or less", n=change.base_at_most)] if change.base_at_most else []
    if bounds and change.kind:
        which = _("{which} with base rent {bounds}", which=which, bounds=bounds)
    elif bounds:
        which = _("base rents of {bounds}", bounds=bounds)
    if change.has_issue:
        which = _("{which} with an issue", which=which)
    elif change.has_issue is not None:
        which = _("{which} with no issue", which=which)
    if change.owner_has == "most":
        which = _("{which} of whoever owns the most", which=which)
    elif change.owner_has == "fewest":
        which = _("{which} of whoever owns the fewest", which=which)
    return _("{change} for {which}", change=signed(change.by), which=which)
