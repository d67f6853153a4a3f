"""The two house rules that make a game of Party."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

PARTY = Chapter(
    "party",
    _("Party: markets and tabs"),
    art="38",
    questions=[
        Question(
            "market-days",
            _("What happens on a market day?"),
            [
                _(
                    "Whole sets are sold, whoever holds their deeds. A market opens before the "
                    "first round, and again every {market_rounds} rounds. It sells {market_lots} "
                    "lots, and a lot is a color set or all the stations."
                ),
                _(
                    "Everyone names a secret price for either lot, or both, or passes. A price is "
                    "for the whole lot, and starts at its deeds’ printed total. When the last "
                    "answer is in, all the prices are shown and the highest wins. Nobody wins two "
                    "lots, so each of your prices can use all that you have."
                ),
                _(
                    "The winner pays only for the deeds that aren’t theirs yet. Each deed’s share "
                    "of the price goes to whoever held it. So a street that you buy is also a "
                    "stake in a coming sale, and the queue of lots is there for all to see."
                ),
            ],
            ours=[
                _(
                    "The queue is shuffled at the start. A market skips any lot that one player "
                    "wholly owns, and its own lots go to the back, sold or not."
                ),
                _(
                    "Prices are settled in order of how far they exceed the printed total. A tie "
                    "goes to whoever holds more of the lot, then to the lower net worth, and then "
                    "to whoever plays first."
                ),
                _(
                    "Shares follow the printed prices, rounded down. A mortgage is repaid out of "
                    "its holder’s share, and the deed arrives clear."
                ),
                _(
                    "While a market is open, its deeds can’t be traded, mortgaged or lifted, and "
                    "the larger of your bills is set aside."
                ),
            ],
            demo="market",
        ),
        Question(
            "tabs",
            _("What is a tab?"),
            [
                _(
                    "With tabs, nobody is knocked out. If you owe more than your cash, the bank "
                    "pays the rest, and puts it on your tab with {percent}% on top. Whatever cash "
                    "comes in pays your tab first, and your net worth is less your tab."
                ),
                _(
                    "You can win a lot on your tab too, as long as the tab stays within "
                    "{tab_limit}. Nothing else that you choose to buy can go on it."
                ),
            ],
            ours=[
                _("You never have to sell or mortgage, though you may."),
                _("With a tab, you can make no trade that lowers your net worth."),
                _("Tabs need a limit on rounds or time. A forfeit writes the tab off."),
            ],
        ),
        Question(
            "party-over-days",
            _("How often do I have to look in?"),
            [
                _(
                    "Once for each market. In Party over days, every seat starts on Full orders, "
                    "which roll, buy and build until the next market. They never answer one: you "
                    "name your own prices, and say where to build first and how much to keep."
                ),
            ],
            ours=[
                _(
                    "A market closes as soon as everyone has answered, or at the room’s deadline. "
                    "Live, it lasts {live_market}."
                ),
                _(
                    "Missing a market is a pass and a strike. Only answering a later market "
                    "clears that strike."
                ),
            ],
        ),
    ],
)
