"""Getting deeds, and making them pay."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

BUYING = Chapter(
    "deeds",
    _("Buying deeds"),
    art="gavel",
    questions=[
        Question(
            "buying",
            _("Should I buy it, or auction it?"),
            [
                _(
                    "When you stop on a street, station or utility that nobody owns, you get "
                    "first choice at the printed price. Say no, and it goes straight to auction."
                ),
                _(
                    "Everyone can bid, even you. You might get it for a song, or watch a rival do "
                    "just that. If nobody bids at all, the bank keeps it for the next visitor."
                ),
            ],
            ours=[
                _("Short of the price? You can sell, mortgage or trade before you decide."),
            ],
            demo="buy",
        ),
        Question(
            "auctions",
            _("How does an open auction work?"),
            [
                _(
                    "Players call out bids, and the top bidder pays their bid and takes the deed. "
                    "You can never bid more than the cash you have. Open auctions are for games "
                    "where everyone is there at once."
                ),
            ],
            ours=[
                _(
                    "Bidding starts at a single buck, and there’s no taking turns. Raise whenever "
                    "someone else is ahead."
                ),
                _(
                    "Once you pass, you’re out of that auction. The hammer falls when only the "
                    "leader is left."
                ),
                _(
                    "While you lead, the bucks you bid are set aside. They still show in your "
                    "cash, but you can’t spend them or trade them away."
                ),
            ],
        ),
        Question(
            "sealed-bids",
            _("And a sealed one?"),
            [
                _(
                    "Each player slips in one answer: a bid, or a pass. The highest bid wins, and "
                    "that’s what it costs. Games over days always do it this way, so that nobody "
                    "has to stand by."
                ),
                _(
                    "Equal bids? Start with the player whose turn it is and go clockwise: the "
                    "first of them gets it."
                ),
            ],
            ours=[
                _(
                    "You can’t change your answer. The table sees that you’ve given one, but not "
                    "whether it’s a bid, until the last is in and all are opened."
                ),
                _(
                    "Your bid is set aside, so you can’t spend it. A trade can still take it, "
                    "because refusing the trade would give your secret away. If that leaves you "
                    "short, your bid turns into a pass, and only you are told."
                ),
            ],
        ),
        Question(
            "estates",
            _("What is an estate auction?"),
            [
                _(
                    "When someone forfeits, or goes bankrupt owing the bank, the deeds they leave "
                    "behind are their estate. Everyone still playing gets to bid for them."
                ),
            ],
            unfolded=True,
            ours=[
                _("The deeds are sold with their mortgages wiped clean."),
                _(
                    "With open bids they come up one by one, in board order. With sealed bids you "
                    "answer for all of them at once, and must have the cash for all your bids "
                    "added up."
                ),
                _(
                    "The sale waits until any purchase, tax choice, auction or debt is finished. "
                    "Then it comes first: no token moves and no turn ends until it’s over."
                ),
                _(
                    "If several players have left, each estate gets its own sale, in the order "
                    "they left."
                ),
            ],
        ),
        Question(
            "board",
            _("What is there to buy?"),
            [
                _(
                    "Of the {spaces} spaces, {deeds} are for sale: the streets, in {sets} color "
                    "sets, and the stations and utilities. Open a group to see its deeds."
                ),
            ],
            exhibit="deeds",
        ),
    ],
)

EARNING = Chapter(
    "earning",
    _("Rent and building"),
    art="6",
    questions=[
        Question(
            "rent",
            _("How much is the rent?"),
            [
                _(
                    "A street charges what its deed says. Own its whole color set, and every "
                    "street of it with no building charges double, even when the one next door "
                    "has houses."
                ),
                _(
                    "Stations charge {station_rents}, going up with each of the {stations} that "
                    "their owner has. A utility charges {one_utility} times the visitor’s roll, "
                    "or {both_utilities} times if one player has both."
                ),
                _("A mortgaged deed earns nothing. An owner in Jail earns as much as ever."),
            ],
            ours=[
                _("Rent pays itself. You can’t miss it by looking away."),
                _(
                    "A mortgaged deed is still yours when counting up a set, stations or "
                    "utilities, so your others keep their higher rent."
                ),
            ],
            demo="rent",
        ),
        Question(
            "building",
            _("When can I build?"),
            [
                _(
                    "As soon as you have every street of one color. Tap a street to add a house, "
                    "at the price on its deed. Keep the set level: each street gets its first "
                    "house before any gets a second, and so on."
                ),
                _(
                    "After {before_hotel} houses, the next step is a hotel, and those houses go "
                    "back in the box. The box holds just {houses} houses and {hotels} hotels, and "
                    "when they’re gone, you wait. Stations and utilities take no buildings."
                ),
            ],
            ours=[
                _("One mortgage anywhere in a set stops all building on it."),
            ],
        ),
        Question(
            "selling",
            _("Can I sell buildings back?"),
            [
                _(
                    "Yes, to the bank, for half of what they cost. Take them down as evenly as "
                    "they went up. A hotel turns back into {before_hotel} houses."
                ),
            ],
            ours=[
                _(
                    "If the bank hasn’t got {before_hotel} houses to swap for your hotel, every "
                    "hotel in that set comes down. The set’s houses and the bank’s are shared out "
                    "across its streets, spares going to the last ones, and you get half a "
                    "house’s price for each step lost. We warn you first."
                ),
            ],
        ),
        Question(
            "mortgages",
            _("How do mortgages work?"),
            [
                _(
                    "The bank lends you half a deed’s price. The deed stays yours, but collects "
                    "no rent until you lift the mortgage, by paying back the loan and {percent}% "
                    "on top. To mortgage a street, first sell every building in its set."
                ),
                _(
                    "If a mortgaged deed comes to you from another player, the bank wants "
                    "{percent}% of the loan from you there and then."
                ),
            ],
            ours=[
                _(
                    "That payment is no deposit: lifting the mortgage afterwards still costs the "
                    "loan plus {percent}%."
                ),
                _("Interest is worked out deed by deed, and rounded up."),
            ],
        ),
        Question(
            "undo",
            _("Can I undo a slip?"),
            [
                _(
                    "Yes, if it was building, selling, mortgaging or lifting a mortgage. Tap Undo, "
                    "and your last such move is taken back at no cost. Tap again for the one "
                    "before."
                ),
            ],
            ours=[
                _(
                    "It is too late once anything else has happened in the game, such as a roll, "
                    "a bid, another player’s move or the payment of your debt."
                ),
                _("An offer that your move made lapse has to be sent again."),
            ],
        ),
        Question(
            "trades",
            _("How do I trade?"),
            [
                _(
                    "Tap Trade, on anyone’s turn, and offer another player any mix of deeds, "
                    "bucks and Jail passes for any of theirs. They say yes or no, and the game "
                    "doesn’t stop while they think. Streets can’t change hands while their set "
                    "has a building on it."
                ),
                _(
                    "To haggle, send an offer back: two players only ever have one between them, "
                    "and the newest counts. Others can see that you’re talking, but learn the "
                    "details only if you shake on it."
                ),
            ],
            ours=[
                _("You can take back your offer until it’s answered."),
                _(
                    "An offer is accepted whole or not at all. Giving something for nothing is "
                    "fine, but nothing for nothing isn’t."
                ),
                _(
                    "It’s checked when sent and when accepted. You must both have what you "
                    "promise, and enough for the interest on any mortgaged deeds you get. Bucks "
                    "from the trade itself count."
                ),
                _(
                    "It disappears if one of its deeds changes hands, is mortgaged or has its "
                    "mortgage lifted, or if either of you goes out."
                ),
            ],
        ),
    ],
)
