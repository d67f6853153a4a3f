"""What happens in a game. Each fact carries its own result, so applying it needs no rule."""

from games.rulesets.landlords.facts.base import GameFact
from games.rulesets.landlords.facts.cards import (
    ActionPlayed,
    Armed,
    Attached,
    Blocked,
    Detached,
    Drew,
    IssuePlayed,
    Reshuffled,
    Stolen,
)
from games.rulesets.landlords.facts.deals import (
    DealStruck,
    FellShort,
    OfferClosed,
    OfferMade,
    PromiseEnded,
    PromiseStands,
    VerdictGiven,
    VoteOpened,
    WordJudged,
)
from games.rulesets.landlords.facts.policies import (
    AnswerSealed,
    Excused,
    Lobbied,
    PolicyDecided,
    PolicyTurned,
)
from games.rulesets.landlords.facts.properties import (
    BiddingOpened,
    BidMade,
    Bought,
    Dealt,
    LotClosed,
    Passed,
    Returned,
    SentToAuction,
    SetAside,
    TurnedOver,
)
from games.rulesets.landlords.facts.rounds import (
    GameEnded,
    Left,
    Paid,
    RoundBegan,
    Shuffled,
    TurnEnded,
    TurnOpened,
)

FACT_TYPES = tuple(GameFact.__subclasses__())
