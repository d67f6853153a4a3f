"""What happens to a table. Each fact carries its own result, so applying it needs no rule."""

from games.table.facts.base import TableFact
from games.table.facts.bookkeeping import (
    BiddingTimed,
    ClocksSet,
    CpusSeated,
    Drawn,
    EndTimed,
    Forfeited,
    LeadTaken,
    Ordered,
    OrderGiven,
    TradesTallied,
)
from games.table.facts.endings import CalledOff, Cleared, Ending
from games.table.facts.more_time import (
    ClockStepped,
    Extended,
    ModeratorGaveTime,
    NudgeFailed,
    OutageCredited,
    Reminded,
    ReminderLost,
    TimeGiven,
)
from games.table.facts.pauses import (
    Agreed,
    FinalCallGiven,
    HoldChanged,
    Paused,
    ReadyChanged,
    Resumed,
    ReturnDateCame,
    SafeDaysEnded,
    VoteCalled,
    VoteEnded,
    asked_key,
)
from games.table.facts.seats import (
    OfferDeclined,
    Parting,
    Return,
    ReturnMoved,
    SeatLeft,
    SeatOffered,
    SeatTaken,
    SeatWithdrawn,
    StandInBegan,
    StandInEnded,
    WaitChanged,
    WentOut,
)
from games.table.facts.strikes import (
    Attended,
    BidsMissed,
    BidsTakenBack,
    Dismissal,
    Dismissed,
    Redeeming,
    Restored,
    SeatsPutBack,
    StrikesCleared,
    StrikesTakenBack,
    Struck,
    TimedOut,
    undone_after,
)

TABLE_FACTS = tuple(TableFact.__subclasses__())
