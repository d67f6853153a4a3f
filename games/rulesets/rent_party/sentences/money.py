"""Sentences about payments, debts and leaving the game."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.sentences.names import contents, deed_names, lot_name, party
from games.rulesets.rent_party.state import Reason

# A payment for any other reason is told by the fact beside it.
_PAYMENTS: dict[Reason, Phrase] = {
    "salary": _("{payee} collected a salary of {amount}."),
    "start_bonus": _("{payee} got {amount} more for stopping right on Start."),
    "piggy_bank": _("{payee} cracked open the piggy bank and found {amount}."),
    "rent": _("{payer} paid {payee} {amount} in rent for {place}."),
    "tax": _("{payer} paid {payee} {amount} in {place}."),
    "jail_fee": _("{payer} paid {payee} {amount} for the Jail fee."),
    "card": _("{payer} paid {payee} {amount}."),
    "repairs": _("{payer} paid {payee} {amount} for repairs."),
    "pay_each": _("{payer} paid {payee} {amount}."),
    "collect_each": _("{payer} chipped in {amount} for {payee}."),
    "interest": _("{payer} paid {payee} {amount} in interest on mortgaged deeds."),
    "forfeit": _("{payer}’s {amount} in cash went back to the bank."),
}


def tell_money(fact: Fact) -> Phrase | None:
    match fact:
        case facts.Paid("bank", 0, amount, "starting_bucks"):  # The others get the same.
            return _("Everyone arrived with {amount} bucks.", amount=amount)
        case facts.Paid("bank", int(seat), amount, "card"):
            return _("{name} collected {amount}.", name=Who(seat), amount=amount)
        case facts.Paid(int(seat), int(holder), amount, "market", int(lot)):
            return _(
                "{name} paid {holder} {amount} for their part of {lot}.",
                name=Who(seat),
                holder=Who(holder),
                amount=amount,
                lot=lot_name(lot),
            )
        case facts.Paid(payer, payee, amount, reason, space) if reason in _PAYMENTS:
            values: dict[str, Value] = {
                "payer": party(payer),
                "payee": party(payee),
                "amount": amount,
                "place": "" if space is None else SPACES[space].name,
            }
            return Phrase(_PAYMENTS[reason].template, values)
        case facts.TaxChosen(seat, "flat"):
            return _("{name} chose the flat tax.", name=Who(seat))
        case facts.TaxChosen(seat):
            return _("{name} chose to pay a tenth of their net worth.", name=Who(seat))
        case facts.DebtIncurred(debt):
            return _(
                "{name} owes {amount} to {creditors}, and is short of cash.",
                name=Who(debt.debtor),
                amount=debt.amount,
                creditors=[party(creditor) for creditor in debt.creditors],
            )
        case facts.TabRaised(seat, lent, tab):
            return _(
                "{name} was {lent} short, so the bank chipped in. Their tab is now {tab}.",
                name=Who(seat),
                lent=lent,
                tab=tab,
            )
        case facts.TabPaid(seat, amount, 0):
            return _(
                "{name} paid off the last {amount} of their tab.", name=Who(seat), amount=amount
            )
        case facts.TabPaid(seat, amount, tab):
            return _(
                "{name} paid {amount} off their tab, which leaves {tab}.",
                name=Who(seat),
                amount=amount,
                tab=tab,
            )
        case facts.TabWrittenOff(seat, amount):
            return _("The bank wrote off {name}’s tab of {amount}.", name=Who(seat), amount=amount)
        case facts.WentOut(seat, "bankruptcy"):
            return _("{name} went bankrupt.", name=Who(seat))
        case facts.WentOut(seat):
            return _("{name} left the party.", name=Who(seat))
        case facts.Inherited(seat, debtor, deeds, passes) if deeds or passes:
            return _(
                "{name} took over {things} from {debtor}.",
                name=Who(seat),
                things=contents(Bundle(deeds=deeds, passes=passes)),
                debtor=Who(debtor),
            )
        case facts.EstateSeized(_seats, deeds):
            return _("The bank took back {deeds}.", deeds=deed_names(deeds))
    return None
