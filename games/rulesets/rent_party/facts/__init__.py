"""What can happen in a game. Each fact knows how it changes the state."""

from games.rulesets.rent_party.facts.auctions import (
    AnswerSealed,
    AuctionClosed,
    AuctionOpened,
    AuctionRestarted,
    BidRaised,
    BidsShown,
    BidVoided,
    LotWon,
    Passed,
    StakesRaised,
)
from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.facts.deeds import (
    Bought,
    BuildingsSold,
    Built,
    Dealt,
    Declined,
    FoundForSale,
    Mortgaged,
    SetCompleted,
    Unmortgaged,
)
from games.rulesets.rent_party.facts.markets import (
    LotSold,
    LotsShuffled,
    MarketAnswered,
    MarketClosed,
    MarketOpened,
    PricesShown,
)
from games.rulesets.rent_party.facts.money import (
    DebtClosed,
    DebtIncurred,
    EstateSeized,
    Inherited,
    Paid,
    TaxAssessed,
    TaxChosen,
    WentOut,
)
from games.rulesets.rent_party.facts.tabs import TabPaid, TabRaised, TabWrittenOff
from games.rulesets.rent_party.facts.trades import OfferClosed, OfferMade, Traded
from games.rulesets.rent_party.facts.turns import (
    CardDrawn,
    DeckShuffled,
    GameEnded,
    Jailed,
    LastRoundCalled,
    LeftJail,
    Moved,
    PassKept,
    PassReturned,
    Rolled,
    RolledForRent,
    StayedInJail,
    TurnBegan,
)
from games.rulesets.rent_party.facts.undo import MadeFinal, MadeUndoable, Undone

FACT_TYPES = tuple(GameFact.__subclasses__())
