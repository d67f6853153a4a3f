"""How a game ends, for one player or for all, and how a table can change it."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

ENDINGS = Chapter(
    "endings",
    _("Going broke, and winning"),
    art="trophy",
    questions=[
        Question(
            "debt",
            _("What if I can’t pay?"),
            [
                _(
                    "Don’t panic: the game waits while you find the money. Sell buildings, "
                    "mortgage deeds or strike a deal. We suggest a way that you can take with one "
                    "tap, or you can choose for yourself. Having no cash at all is fine, so long "
                    "as you owe nothing."
                ),
            ],
            ours=[
                _(
                    "The bill is paid the moment you have enough. Until then, no building and no "
                    "lifting mortgages."
                ),
                _(
                    "Any trade you make in debt has to bring you cash. And if you still couldn’t "
                    "pay afterwards by selling and mortgaging it all, the trade mustn’t lower "
                    "your net worth. No parting gifts to friends!"
                ),
            ],
        ),
        Question(
            "bankruptcy",
            _("When am I bankrupt?"),
            [
                _(
                    "Only when selling every building and mortgaging every deed still wouldn’t "
                    "cover the bill. Then you’re out, though you’re welcome to stay and watch."
                ),
                _(
                    "If you owed a player, all you have left is theirs: your cash, your passes, "
                    "and your deeds, mortgages and all. If you owed the bank, your passes go back "
                    "in the decks and your deeds are auctioned."
                ),
            ],
            ours=[
                _(
                    "With no deed and no Jail pass there’s nothing to bargain with, so a bill you "
                    "can’t pay puts you out right away."
                ),
                _(
                    "Buildings are never inherited. They’re sold at half price, and the money "
                    "goes to whoever you owed."
                ),
                _(
                    "A player who inherits mortgaged deeds owes the bank the {percent}% on them, "
                    "unless that bankruptcy ended the game."
                ),
                _(
                    "Owing the bank, your deeds are mortgaged too, and it takes all the cash. "
                    "Owing every player for a card works the same, but they share the cash "
                    "equally, with leftover bucks handed out clockwise."
                ),
            ],
        ),
        Question(
            "winning",
            _("Who wins?"),
            [
                _(
                    "Whoever is left when everyone else is out. If your table set a limit on "
                    "rounds or time, it’s whoever has the highest net worth at the end."
                ),
                _(
                    "Net worth is your cash, plus the price of each deed (half, if it’s "
                    "mortgaged), plus what you paid for your buildings."
                ),
            ],
            ours=[
                _("The game is over the moment one player is left, with no last auction."),
                _("A hotel is worth {hotel_steps} houses."),
                _(
                    "Everyone gets their turn in the final round, and players with equal net "
                    "worth share the win."
                ),
                _(
                    "Net worth also picks the winner if only CPUs remain, if everyone remaining "
                    "would forfeit at once, or if a pause goes on for {longest_pause}."
                ),
            ],
        ),
        Question(
            "call-it-a-day",
            _("Can we stop early?"),
            [
                _(
                    "Yes. Choose Call it a day in the table’s menu, and the others are asked. One "
                    "Keep playing, and the game goes on."
                ),
            ],
            unfolded=True,
            ours=[
                _("If everyone agrees, the game ends there and the highest net worth wins."),
            ],
        ),
        Question(
            "leaving",
            _("What if I have to leave?"),
            [
                _(
                    "Leaving an online game, even a paused one, is a forfeit. You’re out for "
                    "good, your deeds are auctioned, and the others play on. If you only need "
                    "some time, ask for a pause instead."
                ),
            ],
            ours=[
                _(
                    "Closing the page never counts as leaving. You have to choose Leave the game, "
                    "and confirm it."
                ),
                _(
                    "The bank takes your cash and buildings, and your passes return to the decks. "
                    "During a pause, the auction of your deeds waits until play goes on."
                ),
                _(
                    "You can’t run out on a bill. If you could pay it, safe moves pay it first, "
                    "and if you couldn’t, you go bankrupt instead. Anything owed to you goes to "
                    "the bank."
                ),
                _(
                    "A deed you were thinking over is treated as declined, and a tax you hadn’t "
                    "chosen yet is dropped. Your sealed bids are torn up, and an open auction you "
                    "were leading starts over."
                ),
            ],
        ),
    ],
)

HOUSE = Chapter(
    "house",
    _("House rules"),
    art="piggy",
    questions=[
        Question(
            "presets",
            _("Which version should we play?"),
            [
                _(
                    "Pick a preset when you set up the game. If it’s your first, Quick is a "
                    "friendly start. Over days, Party is the one to pick."
                ),
            ],
            ours=[
                _(
                    "Tournament’s clocks run in every kind of game, even against CPUs or on one "
                    "device, and it allows neither overnight grace nor standing orders."
                ),
            ],
            exhibit="presets",
        ),
        Question(
            "house-rules",
            _("Can we play it our way?"),
            [
                _(
                    "Add any of these to a preset. They’re fixed once the dice start rolling, and "
                    "the table’s menu shows which are on."
                ),
            ],
            ours=[
                _(
                    "The piggy bank gets the Jail fee and repair bills, but never mortgage "
                    "interest."
                ),
                _("The Start bonus of {start_bonus} is also yours when a card puts you on Start."),
                _(
                    "If you may trade only on your turn, your offers can still be "
                    "accepted on the turn of either of you."
                ),
                _(
                    "A time limit doesn’t count pauses, and always lets the round finish. For a "
                    "game over days, you set it in days."
                ),
                _(
                    "No auctions applies to declined deeds only. Estates are auctioned all the "
                    "same."
                ),
                _(
                    "The ranges for starting bucks and salary are our choice, and the {dealt} "
                    "free deeds are dealt at random."
                ),
            ],
            exhibit="options",
        ),
    ],
)
