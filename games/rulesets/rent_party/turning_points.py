"""Which news a recap may call a turning point. A set or a deal is judged by what it then earned."""

from collections.abc import Collection, Iterable

from games.rulesets.base import Fact
from games.rulesets.news import MAJOR, URGENT, News, TurningPoint
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts as f
from games.rulesets.rent_party.board import LOTS
from games.rulesets.rent_party.sentences.names import lot_name

BIG_RENT = 150


def turning_point(news: News, later: Iterable[Fact]) -> TurningPoint | None:
    match news.facts[-1]:
        case f.WentOut(seat):
            title = _("The end for {name}", name=Who(seat)).to(seat, _("The end for you"))
            return TurningPoint(3 * MAJOR, title, (news.sentence,))
        case f.Paid(int(payer), int(owner), amount, "rent") if amount >= BIG_RENT:
            title = _("{name} collects {amount}", name=Who(owner), amount=amount)
            title = title.to(owner, _("You collect {amount}")).to(payer, _("You pay {amount}"))
            return TurningPoint(news.weight, title, (news.sentence,))
        case f.SetCompleted(seat, lot):
            title = _("{name} completes {lot}", name=Who(seat), lot=lot_name(lot))
            return _by_takings(title.to(seat, _("You complete {lot}")), seat, LOTS[lot], later)
        case f.LotSold(sale):
            name, lot_sold = Who(sale.seat), lot_name(sale.lot)
            title = _("{name} wins {lot} for {price}", name=name, lot=lot_sold, price=sale.price)
            title = title.to(sale.seat, _("You win {lot} for {price}"))
            return _by_takings(title, sale.seat, LOTS[sale.lot], later)
        case f.Traded(by=by, to=to) if news.weight >= MAJOR:
            title = (
                _("{by} and {to} strike a deal", by=Who(by), to=Who(to))
                .to(by, _("You strike a deal with {to}"))
                .to(to, _("You strike a deal with {by}"))
            )
            return TurningPoint(MAJOR // 2, title, (news.sentence,))
    return None


def _by_takings(
    title: Phrase, seat: int, spaces: Collection[int], later: Iterable[Fact]
) -> TurningPoint | None:
    rents = (fact for fact in later if isinstance(fact, f.Paid) and fact.reason == "rent")
    took = sum(rent.amount for rent in rents if rent.payee == seat and rent.space in spaces)
    if took < BIG_RENT:
        return None
    story = _("The set went on to take {amount} in rent.", amount=took)
    return TurningPoint(
        min(took * MAJOR // BIG_RENT, URGENT - 1), title, (story,), needs_title=True
    )
