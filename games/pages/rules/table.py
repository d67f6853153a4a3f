"""The table that any game is played at: rooms and clocks."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

WAYS_TO_PLAY = Chapter(
    "company",
    _("Ways to play"),
    art="town_square",
    questions=[
        Question(
            "modes",
            _("Do we all have to be there at once?"),
            [
                _(
                    "No. Over days, you move when it suits you and we nudge you when you’re "
                    "needed. In a live room, everyone plays together against a short clock."
                ),
                _(
                    "You can also pass one device around up to {most} people, with a hand-off "
                    "screen to keep secrets, or play alone against CPUs. Those games are still "
                    "waiting after you close the browser. Sign in, and any game follows you to "
                    "another device."
                ),
            ],
            ours=[
                _(
                    "Pass-and-play and CPU games have no clocks and no strikes, and you can pause "
                    "whenever you like."
                ),
            ],
        ),
        Question(
            "invites",
            _("How do friends join?"),
            [
                _(
                    "Open a room, and share its link, its QR code or its {code_length}-character "
                    "code. The game starts by itself at the number of players that the host "
                    "chose, or sooner if the host says so. A lobby that hasn’t started closes "
                    "after {lobby}, and we tell those who sat down. Others can come along just to "
                    "watch."
                ),
            ],
            ours=[
                _(
                    "CPUs count toward that number. A seat that is held for someone is waited "
                    "for, until the lobby’s time is up."
                ),
                _(
                    "If a live game starts by itself while someone isn’t connected, the clock "
                    "waits for them."
                ),
                _("Once the game starts, the host is a player like any other."),
                _("Spectators never see a secret: no sealed bids, and no terms of an offer."),
            ],
        ),
        Question(
            "lopsided",
            _("Can I give a friend everything?"),
            [
                _(
                    "Not at a table marked No lopsided trades, such as one in a club’s season. "
                    "You can still drive a hard bargain, or pay well over the odds for the street "
                    "that completes a set. An offer that goes too far is refused, and says by how "
                    "much."
                ),
            ],
            ours=[
                _(
                    "Your trades are added up over the whole game. Together they can give away "
                    "{gift_percent}% of your net worth, less any debt, and cost you "
                    "{loss_percent}% of it at most."
                ),
                _(
                    "Paying extra for a deed is not giving away, up to the printed price of all "
                    "that you then hold of its group, or for a full color set, twice that and "
                    "at least {set_premium}. Each deed counts in this way once."
                ),
                _(
                    "At a market, what a price would pay other players above the printed prices "
                    "counts in the same way."
                ),
                _(
                    "In Landlords a property counts as the rent that it has left to collect, and "
                    "you can pay up to double. You can also pay for cards, lobbying, a loan or a "
                    "favor, and sell at half price. A wager or a stake counts as lost, and "
                    "what you are promised is at risk until it is paid."
                ),
                _("A CPU’s offers always go through."),
            ],
        ),
        Question(
            "cpus",
            _("Do the CPUs cheat?"),
            [
                _(
                    "Never. Each has a name and a temperament of its own, and plays on {levels}. "
                    "A higher level just thinks better."
                ),
            ],
            ours=[
                _(
                    "A CPU knows only what you would know in its seat, and throws the same dice "
                    "as you."
                ),
            ],
        ),
        Question(
            "coins",
            _("What are coins for?"),
            [
                _(
                    "Looking good. Online and CPU games earn coins to spend on tokens, boards and "
                    "dice. They can’t be turned into bucks, so they never help anyone win."
                ),
            ],
            ours=[
                _(
                    "Finishing pays from {fewest_coins} to {most_coins} coins, depending on your "
                    "toughest rival, and winning doubles that. A short game pays only its share."
                ),
                _(
                    "You earn none for a game that you forfeit, or one of under {coin_rounds} "
                    "rounds, and {coins_a_day} a day at most."
                ),
            ],
        ),
    ],
)

CLOCKS = Chapter(
    "time",
    _("Clocks and strikes"),
    icon="clock",
    questions=[
        Question(
            "clocks",
            _("How long do I have?"),
            [
                _(
                    "Over days, your room picks a deadline of {turn_hours} hours. In a live room, "
                    "a turn lasts {live_turn}. Your time is always shown next to your decision."
                ),
            ],
            ours=[
                _(
                    "Over days, you get the full deadline for a turn, for a bid, and for a debt "
                    "on someone else’s turn. If your turn had to wait for others, it starts "
                    "afresh. A sealed auction ends early once everyone has answered."
                ),
                _(
                    "Over days, End turn is pressed for you. That’s immediate, unless you’ve just "
                    "rolled or bought and could build, or your table trades on turns only. Then "
                    "you get {days_closing}, and no more."
                ),
                _(
                    "Let {missed_bids} bids in a row run out over days, and you pass "
                    "automatically until you next open the table."
                ),
                _(
                    "Live, one clock covers your whole turn. It stops for auctions and other "
                    "people’s debts, and you come back to at least {after_wait}."
                ),
                _(
                    "Live, an open auction closes {live_open} after the latest bid, and after "
                    "{small_raises} each raise has to add {percent}% or more. You have "
                    "{live_sealed} for a sealed bid, and {live_debt} for a debt outside your "
                    "turn."
                ),
            ],
        ),
        Question(
            "strikes",
            _("What if I miss my turn?"),
            [
                _(
                    "The game plays it for you with safe moves, and you get a strike. You can "
                    "have {days_strikes} in a row over days, or {live_strikes} in a live room."
                ),
                _(
                    "Your room chose what the last one does. Either you forfeit, or a stand-in "
                    "takes over until you come back, with no strikes. Party usually has the "
                    "stand-in, and the other presets the forfeit."
                ),
            ],
            ours=[
                _(
                    "It’s a strike only when your own turn’s clock runs out on a decision. "
                    "Missing a bid, a vote, an offer, End turn or a debt on someone else’s turn "
                    "never is."
                ),
                _(
                    "Get through one turn in time, yourself or by standing orders, and all your "
                    "strikes are wiped."
                ),
                _("Even on your last strike, the turn is played to its end first."),
            ],
        ),
        Question(
            "remind",
            _("Can I remind a slow player, or give them more time?"),
            [
                _(
                    "Both. Tap Remind while you wait for a turn, a bid, a vote or the end of a "
                    "pause. We send their nudge again, and your phone offers to share a friendly "
                    "line with the table’s link. If life has got in their way, give them more "
                    "time from the same place."
                ),
                _("To call someone to the chat, write @ and their name. That nudges them too."),
            ],
            ours=[
                _(
                    "A player is reminded once in {between_reminders} at most, whoever asks, and "
                    "never in their quiet hours. You can share the link as often as you like. It "
                    "lets nobody move."
                ),
                _(
                    "Any opponent can give one more deadline, and each player can get one a turn. "
                    "When several are awaited, each has their own. A vote or a final call can’t "
                    "be made longer. The whole table sees who reminded whom, and who gave time."
                ),
                _(
                    "Your mentions nudge a player up to {mentions_an_hour} times an hour and "
                    "{mentions_a_day} times a day, unless they’ve turned those nudges off."
                ),
            ],
        ),
        Question(
            "safe-moves",
            _("What are safe moves?"),
            [
                _(
                    "The cautious choices that the game makes when your time runs out. They keep "
                    "things moving, and spend nothing they don’t have to."
                ),
            ],
            unfolded=True,
            ours=[
                _(
                    "They roll, try for doubles in Jail, take the flat tax and end your turn. "
                    "They never buy, bid or accept an offer."
                ),
                _(
                    "For a debt they mortgage your odd deeds first, then full sets with no "
                    "buildings. Only then do they sell buildings, evenly, and mortgage those "
                    "streets. They start with the cheapest, stop when there’s enough, and go "
                    "bankrupt only if there never could be."
                ),
            ],
        ),
        Question(
            "orders",
            _("Can the game play for me while I’m busy?"),
            [
                _(
                    "Yes, with standing orders, from the menu of an online table that allows "
                    "them. Pick a plan, or write your own: what to buy, how much to bid, and how "
                    "much cash to keep. Nobody else can see them."
                ),
                _(
                    "Orders never trade, sell a building or go bankrupt. Whatever they don’t "
                    "cover, you’re asked as usual. They play {turns_ahead} turns ahead, or up to "
                    "{most_turns_ahead} if you say so, and each visit winds them up again."
                ),
                _(
                    "If you’re at the table, they hold back so that you can step in: "
                    "{days_step_in} over days, or {live_step_in} live."
                ),
            ],
            ours=[
                _(
                    "They also wait for you to see a new offer: up to {days_unseen_offer} over "
                    "days, or {live_unseen_offer} live. Between markets they don’t."
                ),
            ],
            exhibit="plans",
        ),
        Question(
            "grace",
            _("Will my clock run out while I sleep?"),
            [
                _(
                    "Not if your room has overnight grace. It’s a choice for games over days, "
                    "ticked for you when the deadline is {grace_hours} hours."
                ),
            ],
            unfolded=True,
            ours=[
                _(
                    "Your clock stands still during your quiet hours: from {quiet_from} to "
                    "{quiet_until} where you live, unless you change them. They can last up to "
                    "{quiet_hours} hours, and a change doesn’t affect a clock that has already "
                    "started."
                ),
            ],
        ),
        Question(
            "weekends",
            _("Can we take weekends off?"),
            [
                _(
                    "Yes, if the room was opened with Weekends off. Every clock then stands still "
                    "from midnight on Friday night to midnight on Sunday night, in the host’s "
                    "time zone. You can still play, and every deadline that you see allows for it."
                ),
            ],
            ours=[
                _(
                    "A final call stands still too. The lobby, a vote and a game’s time limit go "
                    "by the calendar."
                ),
            ],
        ),
        Question(
            "downtime",
            _("What if the site goes down?"),
            [
                _(
                    "You lose nothing. The game is saved after every move, and time that we cost "
                    "you is given back."
                ),
            ],
            unfolded=True,
            ours=[
                _(
                    "Time is kept by our clock, not your phone’s. If we go quiet for more than "
                    "{silence}, every turn, vote, lobby and final call gets the lost time added "
                    "before it can run out. You’ll have at least {live_outage} live, or "
                    "{days_outage} over days, and we tell the table if it made a difference."
                ),
                _(
                    "The same goes while the site can’t be reached, or can’t save a move. And over "
                    "days, if we fail to get any nudge out to you and you haven’t looked in, your "
                    "clock waits until one does, and then you have at least half your time. With "
                    "no way to nudge you, or a dead address, your clock runs as usual."
                ),
                _("No game waits for one fault of ours for longer than {longest_fault}."),
            ],
        ),
    ],
)
