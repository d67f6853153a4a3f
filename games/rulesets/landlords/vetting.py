"""Whether a deal can be kept. It reads only what is public, so no refusal gives a secret away."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cards import ACTIONS, PROPERTIES
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.promises import free_rent, promised_side, shared_percent
from games.rulesets.landlords.rules import LAST_ROUND
from games.rulesets.landlords.sentences.names import SIDE_NAMES
from games.rulesets.landlords.state import Promise, Public
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _

MOST_CLAUSES = 16
MOST_PROMISES = 120
MOST_RENT = 9999


def after_deal(game: Public, parties: tuple[int, int], clauses: Sequence[c.Clause]) -> Public:
    """The game as the deal would leave it, hands aside. Refuses a deal that cannot be kept."""
    _check_shape(game, parties, clauses)
    after = replace(game, rent=[*game.rent], owners={**game.owners}, promises=[*game.promises])
    other = dict([parties, parties[::-1]])
    for gift in clauses:
        if isinstance(gift, c.Give):
            _check_gift(game, gift)
            after.rent[gift.by] -= gift.rent
            after.rent[other[gift.by]] += gift.rent
            after.owners |= dict.fromkeys(gift.properties, other[gift.by])
    for clause in clauses:
        if not isinstance(clause, c.Give):
            _check_promise(after, clause)
            after.promises.append(Promise(0, None, other[clause.by], clause, game.round))
        if isinstance(clause, c.Word):
            for seat in parties:
                after.rent[seat] -= clause.stake
    for seat in parties:
        if (short := -free_rent(after, seat)) > 0:
            raise RuleViolation(
                _(
                    "{name} would be {short} short, counting stakes, bids and lobbying.",
                    name=Who(seat),
                    short=short,
                )
            )
    return after


def _check_shape(game: Public, parties: tuple[int, int], clauses: Sequence[c.Clause]) -> None:
    if not 1 <= len(clauses) <= MOST_CLAUSES:
        raise RuleViolation(_("A deal needs from 1 to {most} clauses.", most=MOST_CLAUSES))
    if len(game.promises) + len(clauses) > MOST_PROMISES:
        raise RuleViolation(_("A table holds {most} promises at a time.", most=MOST_PROMISES))
    if any(clause.by not in parties for clause in clauses):
        raise RuleViolation(_("A deal can bind only the two who make it."))
    singles = [(type(it), it.by) for it in clauses if isinstance(it, c.Give | c.LobbyFor | c.Truce)]
    if len(singles) > len(set(singles)) or len(clauses) > len(set(clauses)):
        raise RuleViolation(
            _("Say each thing once: a side has one gift, lobby and truce clause at most.")
        )
    if sum(isinstance(clause, c.Word) for clause in clauses) > 1:
        raise RuleViolation(_("A deal can hold one promise in your own words."))


def _check_gift(game: Public, gift: c.Give) -> None:
    if gift == c.Give(gift.by):
        raise RuleViolation(_("That clause hands over nothing."))
    _within(gift.rent, 0, MOST_RENT, _("Cash"), f"rent-{gift.by}")
    if gift.rent > game.rent[gift.by]:
        raise RuleViolation(
            _("{name} has only {cash} in cash.", name=Who(gift.by), cash=game.rent[gift.by]),
            field=f"rent-{gift.by}",
        )
    if len(gift.cards) > MOST_CLAUSES or any(card not in ACTIONS for card in gift.cards):
        raise RuleViolation(
            _("Only action cards can be traded, {most} at most.", most=MOST_CLAUSES)
        )
    if len(gift.properties) > len(set(gift.properties)):
        raise RuleViolation(_("A property can be handed over only once."))
    for home in gift.properties:
        _require_owner(game, gift.by, home)
        if shared_percent(game, home):
            raise RuleViolation(
                _(
                    "{home} cannot change hands while an earlier deal shares its rent.",
                    home=PROPERTIES[home].name,
                )
            )


def _check_promise(game: Public, clause: c.Promised) -> None:
    if isinstance(clause, c.PayLater | c.PayIf | c.LobbyFor):
        name = {c.PayLater: "pay", c.PayIf: "wager", c.LobbyFor: "lobby"}[type(clause)]
        _within(clause.amount, 1, MOST_RENT, _("A promised amount"), f"{name}-{clause.by}")
    if isinstance(clause, c.Share | c.Truce):
        _within(clause.rounds, 1, LAST_ROUND, _("The number of rounds"))
    if isinstance(clause, c.PayIf | c.LobbyFor) and game.phase == "jury":
        raise RuleViolation(_("This round’s policy has already been decided."))
    match clause:
        case c.PayLater():
            _within(clause.round, game.round, LAST_ROUND, _("The round to pay in"))
        case c.Word():
            _within(clause.stake, 0, MOST_RENT, _("A stake"), f"stake-{clause.by}")
        case c.Share():
            _check_share(game, clause)
        case c.LobbyFor():
            _check_lobbying(game, clause)
        case c.NoBid(seat, home):
            if home not in [*game.lots, *game.next_lots, *game.turned.values()]:
                raise RuleViolation(_("That property is neither turned over nor up for auction."))
            if game.high_bid and game.high_bid[0] == seat:
                raise RuleViolation(_("{name} already leads the bidding.", name=Who(seat)))


def _check_share(game: Public, share: c.Share) -> None:
    _within(share.percent, 1, 100, _("A share, in percent,"))
    _require_owner(game, share.by, share.property)
    if (taken := shared_percent(game, share.property)) + share.percent > 100:
        raise RuleViolation(
            _(
                "{taken}% of the rent of {home} is already promised.",
                taken=taken,
                home=PROPERTIES[share.property].name,
            )
        )


def _check_lobbying(game: Public, lobby: c.LobbyFor) -> None:
    name = Who(lobby.by)
    if is_unopposed(game):
        raise RuleViolation(_("There is no vote this round: the Land Tax passes without one."))
    if game.rules.turn_order and game.policy and lobby.by in game.passed:
        raise RuleViolation(_("{name} has passed, and a pass is final.", name=name))
    if (side := promised_side(game, lobby.by)) and side != lobby.side:
        raise RuleViolation(
            _("{name} has already promised to lobby {side}.", name=name, side=SIDE_NAMES[side])
        )


def _require_owner(game: Public, seat: int, home: str) -> None:
    if game.owners.get(home) != seat:
        raise RuleViolation(_("{name} does not own that property.", name=Who(seat)))


def _within(number: int, low: int, high: int, what: Phrase, field: str = "") -> None:
    if not low <= number <= high:
        raise RuleViolation(
            _("{what} must be from {low} to {high}.", what=what, low=low, high=high), field=field
        )
