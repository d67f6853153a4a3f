"""Who stands where. It reads only what is public."""

from typing import NamedTuple

from games.rulesets.base import AnyRuleset
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.table.view import TableView

_BEHIND = {
    2: _("You’re second, {gap} behind {leaders}."),
    3: _("You’re third, {gap} behind {leaders}."),
    4: _("You’re fourth, {gap} behind {leaders}."),
    5: _("You’re fifth, {gap} behind {leaders}."),
    6: _("You’re sixth, {gap} behind {leaders}."),
}


class Standing(NamedTuple):
    seat: int
    place: int
    """From 1. Those who tie share one, as in 1, 1, 3."""
    score: int
    is_out: bool
    is_hidden: bool
    """The seat must not be shown this score just now."""


def standings(ruleset: AnyRuleset, view: TableView) -> list[Standing]:
    """The best first. After those still in come all who went out in play, then all who left."""
    scores, hidden = ruleset.scores(view.game), ruleset.uncounted(view.game)
    keys = [
        (0, -score) if seat in view.still_in else (2 if seat in view.forfeited else 1, 0)
        for seat, score in enumerate(scores)
    ]
    in_order = sorted(keys)
    return [
        Standing(
            seat, in_order.index(keys[seat]) + 1, scores[seat], keys[seat][0] > 0, seat == hidden
        )
        for seat in sorted(range(len(keys)), key=keys.__getitem__)
    ]


def in_a_sentence(table: list[Standing], reader: int | None) -> Phrase | None:
    """How the reader stands against the lead. None if that would give away a hidden score."""
    playing = [one for one in table if not one.is_out]
    leaders, chasers = (
        [it for it in playing if it.place == 1],
        [it for it in playing if it.place > 1],
    )
    own = next((one for one in playing if one.seat == reader), None)
    if len(playing) < 2 or any(one.is_hidden for one in playing):
        return None
    names: list[Value] = [Who(one.seat) for one in leaders if one is not own]
    top = leaders[0].score
    if not chasers:
        return _("All are level, at {score}.", score=top)
    if own and own.place > 1:
        return Phrase(_BEHIND[own.place].template, {"gap": top - own.score, "leaders": names})
    if len(leaders) > 1:
        shared = _("You share the lead with {names}.") if own else _("{names} share the lead.")
        return Phrase(shared.template, {"names": names})
    lead = _("You lead {next} by {gap}.") if own else _("{name} leads {next} by {gap}.")
    values: dict[str, Value] = {"next": Who(chasers[0].seat), "gap": top - chasers[0].score}
    return Phrase(lead.template, {"name": names, **values})
