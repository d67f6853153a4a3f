"""Reads a game's facts as a stranger would, and fails if an accepted promise is broken.

It keeps its own books from the clauses of each deal, not from the engine's promises.
"""

from collections import Counter

from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.rents import rent_of


class Auditor:
    def __init__(self, state):
        self.state = state
        self.bonds = []
        """The clause, who it was made to, and in which round."""
        self.due, self.lobbied, self.repaid = Counter(), Counter(), Counter()
        self.shares_due = []
        self.checked = Counter()

    def read(self, fact):
        self.check(fact)
        LANDLORDS.apply(self.state, fact)
        assert min(self.state.rent) >= 0

    def of(self, kind):
        return [bond for bond in self.bonds if isinstance(bond[0], kind)]

    def drop(self, which):
        self.bonds = [bond for bond in self.bonds if not which(*bond)]

    def check(self, fact):
        state = self.state
        match fact:
            case f.DealStruck(_, by, to, clauses):
                self.bonds += [(it, by + to - it.by, state.round) for it in clauses]
            case f.Left(seat):
                self.drop(lambda clause, to, _: seat in (clause.by, to))
                self.due = Counter({pair: n for pair, n in self.due.items() if seat not in pair})
            case f.IssuePlayed(seat, _, _, victim) | f.ActionPlayed(seat, _, _, victim):
                self.check_truce(seat, victim)
            case f.PromiseStands(debt) if debt.deal is None and debt.id > state.promises_made:
                self.check_truce(debt.to, debt.clause.by)
                self.bonds.append((debt.clause, debt.to, state.round))
            case f.BidMade(seat):
                self.check_bids([seat], next(iter(state.lots)))
            case f.LotClosed(home, _, _, maxima):
                self.check_bids(dict(maxima), home)
                self.drop(lambda clause, *_: clause == c.NoBid(clause.by, home))
            case f.Bought(_, home) | f.Returned(_, home):
                self.drop(lambda clause, *_: clause == c.NoBid(clause.by, home))
            case f.Lobbied(seat, side, votes, True):
                self.lobbied[seat, side] += votes
            case f.PolicyDecided(enacted=enacted):
                self.check_policy(enacted)
            case f.Paid("bank", int(seat), _, "collection"):
                self.fall_due(seat)
            case f.Paid(int(payer), int(payee), amount, "share"):
                self.shares_due.remove((payer, payee, amount))
                self.checked[c.Share] += 1
            case f.Paid(int(payer), int(payee), amount, "debt") if not state.out[payer]:
                self.due[payer, payee] -= amount
                self.repaid[payee] += amount
            case f.RoundBegan() | f.GameEnded():
                self.check_debts(over=isinstance(fact, f.GameEnded))

    def check_truce(self, seat, victim):
        for truce, to, made in self.of(c.Truce):
            if truce.by == seat and self.state.round < made + truce.rounds:
                assert victim != to
                self.checked[c.Truce] += 1

    def check_bids(self, bidders, home):
        for no_bid, *_ in self.of(c.NoBid):
            if no_bid.property == home:
                assert no_bid.by not in bidders
                self.checked[c.NoBid] += 1

    def check_policy(self, enacted):
        for lobby, *_ in self.of(c.LobbyFor):
            assert self.lobbied[lobby.by, lobby.side] >= lobby.amount
            self.checked[c.LobbyFor] += 1
        for wager, to, _ in self.of(c.PayIf):
            if enacted == (wager.policy == "passes"):
                self.bonds.append((c.PayLater(wager.by, wager.amount, self.state.round), to, 0))
                self.checked[c.PayIf] += 1
        self.drop(lambda clause, *_: isinstance(clause, c.LobbyFor | c.PayIf))
        self.lobbied.clear()

    def fall_due(self, seat):
        for share, to, made in self.of(c.Share):
            if share.by == seat and self.state.round < made + share.rounds:
                assert self.state.owners[share.property] == seat
                if amount := rent_of(self.state, share.property, seat) * share.percent // 100:
                    self.shares_due.append((seat, to, amount))

    def check_debts(self, over):
        state = self.state
        for bond in self.of(c.PayLater):
            debt, to, _ = bond
            if over or debt.round <= state.round:
                self.due[debt.by, to] += debt.amount
                self.bonds.remove(bond)
                self.checked[c.PayLater] += 1
        assert self.shares_due == []
        for (debtor, _), owed in self.due.items():
            # Rent that goes round a ring of debtors has to stop somewhere.
            assert owed == 0 or (owed > 0 and state.rent[debtor] <= self.repaid[debtor])
        self.repaid.clear()
        assert not over or state.stakes == 0
