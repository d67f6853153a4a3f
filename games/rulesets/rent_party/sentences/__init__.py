"""The game in words."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party.sentences.auctions import tell_auction
from games.rulesets.rent_party.sentences.deeds import tell_deed, tell_trade
from games.rulesets.rent_party.sentences.markets import tell_market
from games.rulesets.rent_party.sentences.money import tell_money
from games.rulesets.rent_party.sentences.turns import tell_turn


def tell(fact: Fact) -> Phrase | None:
    return (
        tell_turn(fact)
        or tell_money(fact)
        or tell_deed(fact)
        or tell_auction(fact)
        or tell_trade(fact)
        or tell_market(fact)
    )
