"""Facts as sentences."""

from collections import Counter
from collections.abc import Sequence

from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import CARDS, POLICIES
from games.rulesets.landlords.sentences.deals import tell_deal
from games.rulesets.landlords.sentences.names import SIDE_NAMES, card_names, home_name
from games.rulesets.phrase import Phrase, Value, Who, for_each_reader, joined
from games.rulesets.phrase import phrase as _


def tell(fact: Fact) -> Phrase | None:
    return _round(fact) or _card(fact) or _property(fact) or _policy(fact) or tell_deal(fact)


def _round(fact: Fact) -> Phrase | None:
    match fact:
        case f.RoundBegan(number):
            return _("Round {number} begins.", number=number)
        case f.TurnEnded(seat):
            return _("{who} left the market.", who=Who(seat)).to(seat, _("You left the market."))
        case f.Paid("bank", int(seat), amount, "collection"):
            told = _("{who} collected {n} in rent.", who=Who(seat), n=amount)
            return told.to(seat, _("You collected {n} in rent."))
        case f.Paid("bank", int(seat), amount, "card"):
            return _("{who} gained {n}.", who=Who(seat), n=amount).to(seat, _("You gained {n}."))
        case f.Paid(int(payer), int(payee), amount, "share" | "debt"):
            return (
                _(
                    "{who} paid {other} the {n} that was due.",
                    who=Who(payer),
                    other=Who(payee),
                    n=amount,
                )
                .to(payer, _("You paid {other} the {n} that was due."))
                .to(payee, _("{who} paid you the {n} that was due."))
            )
        case f.Left(seat):
            told = _("{who} left. Their properties go back in the deck.", who=Who(seat))
            return told.to(seat, _("You left. Your properties go back in the deck."))
        case f.GameEnded((seat,), cash):
            told = _("{who} won with {n} in cash.", who=Who(seat), n=cash)
            return told.to(seat, _("You won with {n} in cash!"))
        case f.GameEnded(winners, cash):
            told = _("{who} share the win, with {n} each.", who=[*map(Who, winners)], n=cash)
            for seat in winners:
                others = [Who(other) for other in winners if other != seat]
                told = told.to(seat, _("You share the win with {who}, with {n} each!", who=others))
            return told
    return None


def _card(fact: Fact) -> Phrase | None:
    match fact:
        case f.Reshuffled():
            return _("The discards were shuffled into a new pile.")
        case f.Drew(seat, cards):
            told = _("{who} drew {cards}.", who=Who(seat), cards=card_names(cards))
            return told.to(seat, _("You drew {cards}."))
        case f.IssuePlayed(seat, card, None):
            told = _("{who} had nowhere to play {card}.", who=Who(seat), card=CARDS[card].name)
            return told.to(seat, _("You had nowhere to play {card}."))
        case f.IssuePlayed(seat, card, home, owner) | f.ActionPlayed(seat, card, home, owner):
            homes = [home_name(home)] if home else []
            return played(seat, [CARDS[card].name], homes, None if owner == seat else owner)
        case f.Detached(cards, home, True):
            return _("{home} is rid of {issues}.", home=home_name(home), issues=card_names(cards))
        case f.Blocked(seat, card):
            told = _("{who} stopped it with {card}.", who=Who(seat), card=CARDS[card].name)
            return told.to(seat, _("You stopped it with {card}."))
        case f.Stolen(seat, victim, card):
            loot = card_names((card,))
            return (
                _("{who} took {card} from {other}.", who=Who(seat), card=loot, other=Who(victim))
                .to(seat, _("You took {card} from {other}."))
                .to(victim, _("{who} took {card} from you."))
            )
    return None


def played(seat: int, cards: Value, homes: list[str], victim: int | None) -> Phrase:
    about: dict[str, Value] = {"who": Who(seat), "card": cards, "home": homes}
    if victim is None:
        if homes:
            told = _("{who} played {card} on their own {home}.", **about)
            return told.to(seat, _("You played {card} on your own {home}."))
        return _("{who} played {card}.", **about).to(seat, _("You played {card}."))
    if homes:
        return (
            # Translators: Against someone, {card} can be two names or "3 cards", so use no quotes.
            _("{who} played {card} on {other}’s {home}.", other=Who(victim), **about)
            .to(seat, _("You played {card} on {other}’s {home}."))
            .to(victim, _("{who} played {card} on your {home}."))
        )
    return (
        _("{who} played {card} on {other}.", other=Who(victim), **about)
        .to(seat, _("You played {card} on {other}."))
        .to(victim, _("{who} played {card} on you."))
    )


def _property(fact: Fact) -> Phrase | None:
    match fact:
        case f.Dealt(seat, homes):
            told = _("{who} starts with {homes}.", who=Who(seat), homes=_counted(homes))
            return told.to(seat, _("You start with {homes}."))
        case f.TurnedOver(seat, home):
            told = _("{who} turned over {home}.", who=Who(seat), home=home_name(home))
            return told.to(seat, _("You turned over {home}."))
        case f.Bought(seat, home, price):
            return bought(seat, home_name(home), price)
        case f.SentToAuction(seat, home):
            return sent_to_auction(seat, home_name(home))
        case f.BiddingOpened(again=True):
            return _("The highest bidder has gone, so the bidding starts again.")
        case f.BidMade(seat, amount):
            return _("{who} bid {n}.", who=Who(seat), n=amount).to(seat, _("You bid {n}."))
        case f.Passed(seat):
            return _("{who} passed.", who=Who(seat)).to(seat, _("You passed."))
        case f.LotClosed(home, None):
            return _("Nobody bid on {home}, so it goes back in the deck.", home=home_name(home))
        case f.LotClosed(maxima=bids):
            return joined([won(fact), _bids(bids)]) if bids else won(fact)
    return None


def bought(seat: int, homes: Value, price: int) -> Phrase:
    told = _("{who} bought {home} for {n}.", who=Who(seat), home=homes, n=price)
    return told.to(seat, _("You bought {home} for {n}."))


def sent_to_auction(seat: int, homes: Value) -> Phrase:
    told = _("{who} sent {home} to auction.", who=Who(seat), home=homes)
    return told.to(seat, _("You sent {home} to auction."))


def won(lot: f.LotClosed) -> Phrase:
    assert lot.winner is not None
    told = _(
        "{who} won {home} for {n}.", who=Who(lot.winner), home=home_name(lot.property), n=lot.price
    )
    return told.to(lot.winner, _("You won {home} for {n}."))


def _bids(bids: tuple[tuple[int, int], ...]) -> Phrase:
    each = [_("{who} {n}", who=Who(seat), n=bid).to(seat, _("yours {n}")) for seat, bid in bids]
    return for_each_reader(
        dict(bids),
        lambda reader: _("The bids: {bids}.", bids=[it.for_reader(reader) for it in each]),
    )


def _policy(fact: Fact) -> Phrase | None:
    match fact:
        case f.PolicyTurned(policy):
            return _("{policy} is on the table.", policy=POLICIES[policy].name)
        case f.Lobbied(seat, side, votes, True):
            told = _("{who} spent {n} on {side}.", who=Who(seat), n=votes, side=SIDE_NAMES[side])
            return told.to(seat, _("You spent {n} on {side}."))
        case f.Lobbied(seat, side, votes):
            return _("That adds {n} to {side}.", n=votes, side=SIDE_NAMES[side])
        case f.AnswerSealed(seat):
            return _("{who} sealed an answer.", who=Who(seat)).to(seat, _("You sealed an answer."))
        case f.PolicyDecided(pushed_out=str(old)):
            return joined([decided(fact), _("It pushed out {old}.", old=POLICIES[old].name)])
        case f.PolicyDecided():
            return decided(fact)
    return None


def decided(fact: f.PolicyDecided) -> Phrase:
    about: dict[str, Value] = {
        "policy": POLICIES[fact.policy].name,
        "yay": fact.yay,
        "nay": fact.nay,
    }
    if fact.unopposed:
        outcome = _("{policy} passed without a vote.", **about)
    elif fact.enacted:
        outcome = _("{policy} passed, {yay} to {nay}.", **about)
    elif fact.yay or fact.nay:
        outcome = _("{policy} failed, {yay} to {nay}.", **about)
    else:
        outcome = _("Nobody backed {policy}, so it failed.", **about)
    if not fact.ends_game:
        return outcome
    next_up = _("This collection is the last.") if fact.enacted else _("It returns next round.")
    return joined([outcome, next_up])


def _counted(homes: Sequence[str]) -> list[Value]:
    counts = Counter(map(home_name, homes))
    return [
        name if count == 1 else _("{count} × {home}", count=count, home=name)
        for name, count in counts.items()
    ]
