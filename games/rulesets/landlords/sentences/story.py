"""Facts as sentences."""

from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import CARDS, POLICIES
from games.rulesets.landlords.sentences.deals import read_back
from games.rulesets.landlords.sentences.names import SIDE_NAMES, card_names, home_name
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext


def tell(fact: Fact) -> Phrase | None:
    return _round(fact) or _card(fact) or _property(fact) or _policy(fact) or _deal(fact)


def _round(fact: Fact) -> Phrase | None:
    match fact:
        case f.RoundBegan(number):
            return _("Round {number} begins.", number=number)
        case f.TurnEnded(seat):
            return _("{who} ended their turn.", who=Who(seat))
        case f.Paid("bank", int(seat), amount, "collection"):
            return _("{who} collected {n} rent.", who=Who(seat), n=amount)
        case f.Paid("bank", int(seat), amount, "card"):
            return _("{who} gained {n} rent.", who=Who(seat), n=amount)
        case f.Paid(int(payer), int(payee), amount, "share" | "debt"):
            return _(
                "{who} paid {other} the {n} that was due.",
                who=Who(payer),
                other=Who(payee),
                n=amount,
            )
        case f.Left(seat):
            return _("{who} left. Their properties go under the reserve.", who=Who(seat))
        case f.GameEnded(winners, rent):
            return ngettext(
                "{who} won with {rent} rent.",
                "{who} share the win with {rent} rent each.",
                len(winners),
                who=[Who(seat) for seat in winners],
                rent=rent,
            )
    return None


def _card(fact: Fact) -> Phrase | None:
    match fact:
        case f.Reshuffled():
            return _("The discards were shuffled into a new pile.")
        case f.Drew(seat, cards):
            return _("{who} drew {cards}.", who=Who(seat), cards=card_names(cards))
        case f.IssuePlayed(seat, card, None):
            return _("{who} had nowhere to play {card}.", who=Who(seat), card=CARDS[card].name)
        case f.IssuePlayed(seat, card, home, owner) | f.ActionPlayed(seat, card, home, owner):
            return _played(seat, CARDS[card].name, home, None if owner == seat else owner)
        case f.Detached(cards, home, True):
            return _("{home} is rid of {issues}.", home=home_name(home), issues=card_names(cards))
        case f.Blocked(seat, card):
            return _("{who} stopped it with {card}.", who=Who(seat), card=CARDS[card].name)
        case f.Stolen(seat, victim, card):
            loot = card_names((card,))
            return _("{who} took {card} from {other}.", who=Who(seat), card=loot, other=Who(victim))
    return None


def _played(seat: int, card: str, home: str | None, victim: int | None) -> Phrase:
    if home and victim is not None:
        target = _("{other}’s {home}", other=Who(victim), home=home_name(home))
    elif home:
        target = _("their own {home}", home=home_name(home))
    elif victim is not None:
        return _("{who} played {card} on {target}.", who=Who(seat), card=card, target=Who(victim))
    else:
        return _("{who} played {card}.", who=Who(seat), card=card)
    return _("{who} played {card} on {target}.", who=Who(seat), card=card, target=target)


def _property(fact: Fact) -> Phrase | None:
    match fact:
        case f.Dealt(seat, homes):
            return _("{who} starts with {homes}.", who=Who(seat), homes=[*map(home_name, homes)])
        case f.TurnedOver(seat, home):
            return _("{who} turned over {home}.", who=Who(seat), home=home_name(home))
        case f.Bought(seat, home, price):
            return _("{who} bought {home} for {n}.", who=Who(seat), home=home_name(home), n=price)
        case f.SentToAuction(seat, home):
            return _("{who} sent {home} to auction.", who=Who(seat), home=home_name(home))
        case f.BiddingOpened(again=True):
            return _("The highest bidder has gone, so the bidding starts again.")
        case f.BidMade(seat, amount):
            return _("{who} bid {n}.", who=Who(seat), n=amount)
        case f.Passed(seat):
            return _("{who} passed.", who=Who(seat))
        case f.LotClosed(home, None):
            return _("Nobody bid on {home}, so it goes under the reserve.", home=home_name(home))
        case f.LotClosed(home, int(seat), price, maxima):
            won = _("{who} won {home} for {n}.", who=Who(seat), home=home_name(home), n=price)
            bids = [_("{who} {n}", who=Who(bidder), n=most) for bidder, most in maxima]
            return _("{won} The maxima: {bids}.", won=won, bids=bids) if bids else won
    return None


def _policy(fact: Fact) -> Phrase | None:
    match fact:
        case f.PolicyTurned(policy):
            return _("{policy} is on the table.", policy=POLICIES[policy].name)
        case f.Lobbied(seat, side, votes, True):
            return _("{who} spent {n} on {side}.", who=Who(seat), n=votes, side=SIDE_NAMES[side])
        case f.Lobbied(seat, side, votes):
            return _("That adds {n} to {side}.", n=votes, side=SIDE_NAMES[side])
        case f.AnswerSealed(seat):
            return _("{who} sealed an answer.", who=Who(seat))
        case f.PolicyDecided():
            return _decided(fact)
    return None


def _decided(fact: f.PolicyDecided) -> Phrase:
    policy = POLICIES[fact.policy].name
    if fact.unopposed:
        news = _("{policy} was enacted without a vote.", policy=policy)
    elif fact.enacted:
        news = _("{policy} was enacted, {yay} to {nay}.", policy=policy, yay=fact.yay, nay=fact.nay)
    else:
        news = _("{policy} failed, {yay} to {nay}.", policy=policy, yay=fact.yay, nay=fact.nay)
    if fact.pushed_out:
        news = _("{news} It pushed out {old}.", news=news, old=POLICIES[fact.pushed_out].name)
    if fact.ends_game and fact.enacted:
        return _("{news} This collection is the last.", news=news)
    return _("{news} It returns next round.", news=news) if fact.ends_game else news


def _deal(fact: Fact) -> Phrase | None:
    match fact:
        case f.OfferMade(offer):
            return _("{who} made {other} an offer.", who=Who(offer.by), other=Who(offer.to))
        case f.OfferClosed(by=by, to=to, outcome="rejected"):
            return _("{who} turned down {other}’s offer.", who=Who(to), other=Who(by))
        case f.OfferClosed(by=by, to=to, outcome="withdrawn"):
            return _("{who} withdrew the offer to {other}.", who=Who(by), other=Who(to))
        case f.OfferClosed(by=by, to=to, outcome="lapsed"):
            return _("{who}’s offer to {other} lapsed.", who=Who(by), other=Who(to))
        case f.DealStruck(by=by, to=to, clauses=clauses):
            return _("A deal: {terms}", terms=read_back(by, to, clauses))
        case f.FellShort(seat, to, amount):
            return _(
                "{who} still owes {other} {n}, out of later collections.",
                who=Who(seat),
                other=Who(to),
                n=amount,
            )
        case f.VoteOpened(by, to):
            return _("{who}’s promise to {other} goes to a vote.", who=Who(by), other=Who(to))
        case f.VerdictGiven(seat, by, None):
            return _("{who} did not vote on {other}’s promise.", who=Who(seat), other=Who(by))
        case f.VerdictGiven(seat, by, True):
            return _("{who} says that {other} kept the promise.", who=Who(seat), other=Who(by))
        case f.VerdictGiven(seat, by):
            return _("{who} says that {other} broke the promise.", who=Who(seat), other=Who(by))
        case f.WordJudged(by, to, kept=None):
            return _(
                "{who}’s promise to {other} is undecided: the stakes return.",
                who=Who(by),
                other=Who(to),
            )
        case f.WordJudged(by, to, stake, True):
            return _(
                "{who} kept the promise, and wins {other}’s {n}.",
                who=Who(by),
                other=Who(to),
                n=stake,
            )
        case f.WordJudged(by, to, stake):
            return _(
                "{who} broke the promise, and loses {n} to {other}.",
                who=Who(by),
                other=Who(to),
                n=stake,
            )
    return None
