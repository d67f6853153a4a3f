"""Sentences about payments, debts and leaving the game."""

from typing import TypeAlias

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.sentences.names import contents, deed_names, lot_name, party
from games.rulesets.rent_party.state import Debt, Reason

_Wordings: TypeAlias = tuple[Phrase, Phrase | None, Phrase | None]
"""For anyone, for the payer and for the payee."""

_CARD_GAIN: _Wordings = (
    _("A card brought {payee} {amount}."),
    None,
    _("A card brought you {amount}."),
)

# A payment for any other reason is told by the fact beside it.
_PAYMENTS: dict[Reason, _Wordings] = {
    "salary": (
        _("{payee} collected a salary of {amount}."),
        None,
        _("You collected a salary of {amount}."),
    ),
    "start_bonus": (
        _("{payee} got {amount} more for stopping right on Start."),
        None,
        _("You got {amount} more for stopping right on Start."),
    ),
    "piggy_bank": (
        _("{payee} cracked open the piggy bank and found {amount}."),
        None,
        _("You cracked open the piggy bank and found {amount}."),
    ),
    "rent": (
        _("{payer} paid {payee} {amount} at {place}."),
        _("You paid {payee} {amount} at {place}."),
        _("{payer} paid you {amount} at {place}."),
    ),
    "tax": (_("{payer} paid {amount} in {place}."), _("You paid {amount} in {place}."), None),
    "jail_fee": (
        _("{payer} paid {amount} to get out of Jail."),
        _("You paid {amount} to get out of Jail."),
        None,
    ),
    "card": (_("A card cost {payer} {amount}."), _("A card cost you {amount}."), None),
    "repairs": (_("{payer} paid {amount} for repairs."), _("You paid {amount} for repairs."), None),
    "pay_each": (
        _("{payer} paid {payee} {amount}."),
        _("You paid {payee} {amount}."),
        _("{payer} paid you {amount}."),
    ),
    "collect_each": (
        _("{payer} chipped in {amount} for {payee}."),
        _("You chipped in {amount} for {payee}."),
        _("{payer} chipped in {amount} for you."),
    ),
    "interest": (
        _("{payer} paid {amount} in interest on mortgaged deeds."),
        _("You paid {amount} in interest on mortgaged deeds."),
        None,
    ),
    "forfeit": (
        _("{payer}’s {amount} in cash went back to the bank."),
        _("Your {amount} in cash went back to the bank."),
        None,
    ),
}


def tell_money(fact: Fact) -> Phrase | None:
    match fact:
        case facts.Paid():
            return _payment(fact)
        case facts.TaxChosen(seat, "flat"):
            told = _("{name} chose the flat tax.", name=Who(seat))
            return told.to(seat, _("You chose the flat tax."))
        case facts.TaxChosen(seat):
            told = _("{name} chose to pay a tenth of their net worth.", name=Who(seat))
            return told.to(seat, _("You chose to pay a tenth of your net worth."))
        case facts.DebtIncurred(debt):
            return _debt(debt)
        case facts.WentOut(seat, "bankruptcy"):
            return _("{name} went bankrupt.", name=Who(seat)).to(seat, _("You went bankrupt."))
        case facts.WentOut(seat):
            return _("{name} left the party.", name=Who(seat)).to(seat, _("You left the party."))
        case facts.Inherited(seat, debtor, deeds, passes) if deeds or passes:
            return inherited(seat, debtor, contents(Bundle(deeds=deeds, passes=passes)))
        case facts.EstateSeized(_seats, deeds):
            return _("The bank took back {deeds}.", deeds=deed_names(deeds))
    return _tell_tab(fact)


def inherited(seat: int, debtor: int, things: Value) -> Phrase:
    return (
        _(
            "{name} took over {things} from {debtor}.",
            name=Who(seat),
            things=things,
            debtor=Who(debtor),
        )
        .to(seat, _("You took over {things} from {debtor}."))
        .to(debtor, _("{name} took over {things} from you."))
    )


def _payment(paid: facts.Paid) -> Phrase | None:
    values: dict[str, Value] = {
        "payer": party(paid.payer),
        "payee": party(paid.payee),
        "amount": paid.amount,
    }
    match paid:
        case facts.Paid("bank", 0, amount, "starting_bucks"):  # The others get the same.
            return _("Everyone arrived with {amount} bucks.", amount=amount)
        case facts.Paid(int(seat), int(holder), _amount, "market", int(lot)):
            return (
                _(
                    "{payer} paid {payee} {amount} for their part of {lot}.",
                    lot=lot_name(lot),
                    **values,
                )
                .to(seat, _("You paid {payee} {amount} for their part of {lot}."))
                .to(holder, _("{payer} paid you {amount} for your part of {lot}."))
            )
        case facts.Paid(payer="bank", reason="card"):
            told, to_payer, to_payee = _CARD_GAIN
        case facts.Paid(reason=reason) if reason in _PAYMENTS:
            told, to_payer, to_payee = _PAYMENTS[reason]
        case _:
            return None
    if paid.space is not None:
        values["place"] = SPACES[paid.space].name
    told = Phrase(told.template, values)
    told = told.to(paid.payer, to_payer) if to_payer else told
    return told.to(paid.payee, to_payee) if to_payee else told


def _debt(debt: Debt) -> Phrase:
    creditors = [party(creditor) for creditor in debt.creditors]
    told = _(
        "{name} owes {amount} to {creditors}, and is short of cash.",
        name=Who(debt.debtor),
        amount=debt.amount,
        creditors=creditors,
    ).to(debt.debtor, _("You owe {amount} to {creditors}, and are short of cash."))
    share = debt.amount // len(creditors)
    for creditor in debt.creditors:
        told = told.to(creditor, _("{name} owes you {amount}, and is short of cash.", amount=share))
    return told


def _tell_tab(fact: Fact) -> Phrase | None:
    match fact:
        case facts.TabRaised(seat, lent, tab):
            return _(
                "{name} was {lent} short, so the bank chipped in. Their tab is now {tab}.",
                name=Who(seat),
                lent=lent,
                tab=tab,
            ).to(seat, _("You were {lent} short, so the bank chipped in. Your tab is now {tab}."))
        case facts.TabPaid(seat, amount, 0):
            told = _(
                "{name} paid off the last {amount} of their tab.", name=Who(seat), amount=amount
            )
            return told.to(seat, _("You paid off the last {amount} of your tab."))
        case facts.TabPaid(seat, amount, tab):
            return _(
                "{name} paid {amount} off their tab, which leaves {tab}.",
                name=Who(seat),
                amount=amount,
                tab=tab,
            ).to(seat, _("You paid {amount} off your tab, which leaves {tab}."))
        case facts.TabWrittenOff(seat, amount):
            told = _("The bank wrote off {name}’s tab of {amount}.", name=Who(seat), amount=amount)
            return told.to(seat, _("The bank wrote off your tab of {amount}."))
    return None
