"""What matters in Landlords, and how a turn is told in a line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import POLICIES
from games.rulesets.landlords.clauses import Give
from games.rulesets.landlords.sentences import briefly, story
from games.rulesets.landlords.state import State
from games.rulesets.news import (
    ASIDE,
    MAJOR,
    NOTABLE,
    PASSING,
    RESULT,
    ROUTINE,
    URGENT,
    News,
    Reporter,
    TurningPoint,
)
from games.rulesets.offers import offer_news
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _

LEAD_STAKE = 3
"""A smaller swing tips only a lead that is not worth the name."""
SWING_WEIGHT = 20
"""For each 1 by which a policy changes the gap between two seats' rents."""

_WEIGHTS: dict[type[Fact], int] = {
    f.GameEnded: RESULT,
    f.Left: URGENT,
    f.FellShort: NOTABLE,
    f.Stolen: ROUTINE + 8,
    f.PolicyTurned: ROUTINE + 6,
    f.VoteOpened: ROUTINE + 6,
    f.LotClosed: ROUTINE,
    **dict.fromkeys((f.RoundBegan, f.TurnEnded, f.TurnedOver, f.BiddingOpened), PASSING),
    **dict.fromkeys((f.BidMade, f.Passed, f.VerdictGiven), PASSING),
    f.AnswerSealed: ASIDE,
}
"""For facts that are told as they are. One with no weight here or below is left out."""

Played = f.IssuePlayed | f.ActionPlayed


class LandlordsReporter(Reporter):
    ends_line = frozenset({f.TurnEnded, f.PolicyDecided, f.RoundBegan})
    has_own_line = frozenset({f.PolicyDecided, f.Left})

    def news(self, facts: Sequence[Fact]) -> Iterator[News]:
        outcomes = _outcomes(facts)
        runs: dict[object, list[Any]] = {}
        keys = [None if place in outcomes else _run_of(fact) for place, fact in enumerate(facts)]
        for key, fact in zip(keys, facts, strict=True):
            runs.setdefault(key, []).append(fact)
        for place, (key, fact) in enumerate(zip(keys, facts, strict=True)):
            if place in outcomes:
                yield from outcomes[place]
            elif key and runs[key][-1] is fact:
                yield _run(runs[key])
            elif not key and (news := _single(fact)):
                yield news

    def swings(self, state: State, facts: Sequence[Fact]) -> Mapping[int, int]:
        swings: Counter[int] = Counter()
        is_collected = any(isinstance(it, f.Paid) and it.reason == "collection" for it in facts)
        for fact in facts:
            match fact:
                case f.Paid(int(payer), int(payee), amount, "share" | "debt"):
                    swings.update({payer: -amount, payee: amount})
                case f.WordJudged(by, to, stake, bool(kept)):
                    swings.update({by: stake, to: -stake} if kept else {by: -stake, to: stake})
                case f.PolicyDecided(enacted=True) if is_collected:
                    swings.update(dict(enumerate(fact.swings)))
        return swings if _spread([0, *swings.values()]) >= LEAD_STAKE else {}

    def turning_point(self, news: News, later: Iterable[Fact]) -> TurningPoint | None:
        weight, title = news.weight, None
        match fact := news.facts[-1]:
            case f.Left(seat):
                title = _("The end for {name}", name=Who(seat)).to(seat, _("The end for you"))
                weight = 3 * MAJOR
            case f.DealStruck(by=by, to=to) if weight >= MAJOR:
                title = (
                    _("{by} and {to} strike a deal", by=Who(by), to=Who(to))
                    .to(by, _("You strike a deal with {to}"))
                    .to(to, _("You strike a deal with {by}"))
                )
            case f.WordJudged(by, kept=False):
                title = _("{name} breaks a promise", name=Who(by)).to(by, _("You break a promise"))
            case f.PolicyDecided(ends_game=True, enacted=False) if fact.yay:
                title = _("{policy} is held off", policy=POLICIES[fact.policy].name)
            case f.PolicyDecided(enacted=True) if _spread(fact.swings) > 1:
                title = _("{policy} passes", policy=POLICIES[fact.policy].name)
            case f.PolicyDecided(enacted=False) if fact.yay and _spread(fact.swings) > 1:
                title = _("{policy} is voted down", policy=POLICIES[fact.policy].name)
        return TurningPoint(weight, title, (news.sentence,)) if title else None


def _spread(swings: Sequence[int]) -> int:
    return max(swings) - min(swings) if swings else 0


def _outcomes(facts: Sequence[Fact]) -> dict[int, list[News]]:
    """By their place, the cards that are told by what came of them."""
    outcomes: dict[int, list[News]] = {}
    gains: dict[int, list[tuple[int, Played, f.Paid]]] = {}
    for place, play in enumerate(facts):
        if not isinstance(play, Played):
            continue
        for fact in facts[place + 1 :]:
            if isinstance(fact, f.Blocked):
                news = News(briefly.blocked(play, fact), ROUTINE + 8, (play, fact))
                outcomes.setdefault(place, []).append(news)
            elif isinstance(fact, f.Paid) and fact.reason == "card":
                gains.setdefault(play.seat, []).append((place, play, fact))
                outcomes[place] = []
            elif isinstance(fact, f.Stolen):
                outcomes[place] = []
            elif not isinstance(fact, f.PromiseStands | f.Returned | f.Detached | f.PromiseEnded):
                break
    for seat, won in gains.items():
        places, plays, payments = zip(*won, strict=True)
        told = briefly.gained(seat, plays, sum(paid.amount for paid in payments))
        both = tuple(fact for _place, *pair in won for fact in pair)
        outcomes[places[-1]] = [News(told, ROUTINE + 2, both)]
    return outcomes


def _victim(play: Played) -> int | None:
    victim = play.owner if isinstance(play, f.IssuePlayed) else play.rival
    return None if victim == play.seat else victim


def _run_of(fact: Fact) -> object:
    """Facts with the same answer are told in one sentence."""
    match fact:
        case f.IssuePlayed() | f.ActionPlayed() if _victim(fact) is not None:
            return "attack", fact.seat, _victim(fact)
        case f.Bought(seat) | f.SentToAuction(seat):
            return type(fact), seat
        case f.Paid(reason="collection"):
            return "collection"
    return None


def _run(run: list[Any]) -> News:
    first, facts = run[0], tuple(run)
    if isinstance(first, f.Paid):
        return News(briefly.collected(run), ROUTINE + 4, facts)
    if isinstance(first, Played):
        victim = _victim(first)
        assert victim is not None
        own = {first.seat: 2 * ROUTINE, victim: NOTABLE + ROUTINE * len(run)}
        return News(briefly.attack(run, victim), ROUTINE + 3, facts, own)
    homes = briefly.few_homes([fact.property for fact in run])
    if isinstance(first, f.Bought):
        price = sum(fact.price for fact in run)
        return News(story.bought(first.seat, homes, price), ROUTINE + 4, facts)
    return News(story.sent_to_auction(first.seat, homes), ROUTINE + 4, facts)


def _single(fact: Fact) -> News | None:
    match fact:
        case f.PolicyDecided():
            return _policy(fact)
        case f.LotClosed(winner=int()):
            return News(briefly.auctioned(fact), ROUTINE + 6, (fact,))
        case f.DealStruck(clauses=clauses):
            is_big = any(isinstance(one, Give) and one.properties for one in clauses)
            return News(briefly.deal(fact), MAJOR if is_big else NOTABLE, (fact,))
    told = story.tell(fact)
    if told is None:
        return None
    match fact:
        case f.OfferMade(offer):
            return offer_news(fact, told, (offer.by, offer.to), is_closed=False)
        case f.OfferClosed(by=by, to=to):
            return offer_news(fact, told, (by, to), is_closed=True)
        case f.Dealt(seat):
            return News(told, PASSING, (fact,), {seat: ROUTINE})
    weight = _weight(fact)
    # A call to vote names its policy.
    has_own_nudge = isinstance(fact, f.GameEnded | f.PolicyTurned)
    return None if weight is None else News(told, weight, (fact,), {}, has_own_nudge)


def _weight(fact: Fact) -> int | None:
    match fact:
        case f.WordJudged(kept=False):
            return MAJOR
        case f.Detached(fixed=True):
            return ROUTINE + 5
        case f.WordJudged():
            return NOTABLE
        case f.Paid(reason="share" | "debt"):
            return ROUTINE + min(fact.amount, ROUTINE)
        case f.ActionPlayed() | f.IssuePlayed(property=str()) | f.Lobbied(paid=True):
            return PASSING
    return _WEIGHTS.get(type(fact))


def _policy(fact: f.PolicyDecided) -> News:
    told = briefly.policy(fact)
    if fact.ends_game:
        return News(told, MAJOR * (2 if fact.enacted else 1), (fact,))
    # What might have been counts for a little, and only if someone wanted it.
    each = SWING_WEIGHT if fact.enacted else SWING_WEIGHT // 4 if fact.yay else 0
    weight = min(
        (NOTABLE if fact.enacted else ROUTINE + 7) + each * _spread(fact.swings), 2 * MAJOR
    )
    own = {seat: weight + each * abs(swing) for seat, swing in enumerate(fact.swings)}
    return News(told, weight, (fact,), own)
