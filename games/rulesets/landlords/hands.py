"""Drawing cards, and playing issues."""

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import ACTIONS, ISSUES, PROPERTIES
from games.rulesets.landlords.play import LuckyPlay, Play
from games.rulesets.landlords.promises import at_truce
from games.rulesets.landlords.sentences.names import KIND_PLURALS
from games.rulesets.landlords.state import Public, State, still_in
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _


def draw(play: LuckyPlay, seat: int, count: int) -> None:
    state = play.state
    if len(state.pile) < count and state.discards:
        play.emit(f.Reshuffled(tuple(play.chance.shuffled(sorted(state.discards)))))
    if cards := tuple(state.pile[:count]):
        play.emit(f.Drew(seat, cards))


def holds_an_action(state: State, seat: int) -> bool:
    return any(card in ACTIONS for card in state.hands[seat])


def truce_forbids(other: int) -> Phrase:
    return _("You promised to play nothing on {name}.", name=Who(other))


def issue_targets(game: Public, seat: int, card: str) -> list[str]:
    spared = {owner for owner in still_in(game) if at_truce(game, seat, owner)}
    return [
        home for home, owner in game.owners.items() if owner not in spared and _fits(card, home)
    ]


def issues_to_play(game: Public, seat: int, hand: list[str]) -> list[str]:
    return [card for card in hand if card in ISSUES and issue_targets(game, seat, card)]


def play_issue(play: Play, seat: int, card: str, home: str) -> None:
    state = play.state
    if card not in ISSUES or card not in state.hands[seat]:
        raise RuleViolation(_("You hold no such issue."))
    if home not in state.owners:
        raise RuleViolation(_("An issue goes on a property that someone owns."))
    issue, owner = ISSUES[card], state.owners[home]
    if issue.only and not _fits(card, home):
        raise RuleViolation(
            _("{card} goes only on {kind}.", card=issue.name, kind=KIND_PLURALS[issue.only])
        )
    if at_truce(state, seat, owner):
        raise RuleViolation(truce_forbids(owner))
    play.emit(f.IssuePlayed(seat, card, home, owner))
    if owner == seat or gets_through(play, owner):
        play.emit(f.Attached(card, home))


def gets_through(play: Play, victim: int) -> bool:
    """Whether a card reaches its victim. If not, it has used up a defense."""
    shields = play.state.shields[victim]
    if shields:
        play.emit(f.Blocked(victim, shields[0]))
    return not shields


def _fits(card: str, home: str) -> bool:
    return ISSUES[card].only in (None, PROPERTIES[home].kind)
