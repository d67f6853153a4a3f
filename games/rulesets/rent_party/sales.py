"""What came of a market. All of it is public from the close."""

from typing import Literal, TypeAlias

from msgspec import Struct

Verdict: TypeAlias = Literal[
    "won", "outbid", "won_other_lot", "tie_holds_less", "tie_is_richer", "tie_plays_later"
]
"""A price that "won_other_lot" was the best for its lot, but nobody wins two."""


class Price(Struct, frozen=True, gc=False):
    seat: int
    lot: int
    amount: int
    verdict: Verdict


class Share(Struct, frozen=True, gc=False):
    """What a lot's winner pays for one of its deeds."""

    space: int
    holder: int | None
    """None is the bank."""
    amount: int
    loan: int
    """The part that goes to the bank instead, to clear a mortgage."""


class LotSale(Struct, frozen=True, gc=False):
    seat: int
    lot: int
    price: int
    shares: tuple[Share, ...]
    """One for each deed that changes hands."""
    on_tab: int
    """What the winner lacks, with the tenth."""

    @property
    def bill(self) -> int:
        return sum(share.amount for share in self.shares)

    @property
    def payments(self) -> dict[int | None, int]:
        """Who gets how much of the bill. None is the bank."""
        paid: dict[int | None, int] = {}
        for share in self.shares:
            for payee, amount in (share.holder, share.amount - share.loan), (None, share.loan):
                if amount:
                    paid[payee] = paid.get(payee, 0) + amount
        return paid


class MarketResult(Struct, frozen=True, gc=False):
    round: int
    """The round that it came before."""
    lots: tuple[int, ...]
    prices: tuple[Price, ...]
    """In the order that they were settled, which for any one lot is the highest first."""
    passed: tuple[int, ...]
    sales: tuple[LotSale, ...]

    @property
    def unsold(self) -> list[int]:
        return [lot for lot in self.lots if all(sale.lot != lot for sale in self.sales)]
