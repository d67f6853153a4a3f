"""Leaving a game, and seats that change hands."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

SEATS = Chapter(
    "seats",
    _("Passing a seat on"),
    icon="leave",
    questions=[
        Question(
            "seat-links",
            _("Can a friend take over from me?"),
            [
                _(
                    "Yes. Pick Leave the game in the table’s menu, where you can give your seat "
                    "to a friend, leave it to a stand-in, or forfeit. For a friend you get a link "
                    "that works once. The seat is yours until they take it, and then theirs for "
                    "good."
                ),
            ],
            ours=[
                _(
                    "A link lasts {seat_link}, and you can withdraw it. Opening it uses nothing "
                    "up: your friend sees how the game stands before they agree."
                ),
                _(
                    "Nobody who has sat at a table can take a seat at it again, and nor can "
                    "anyone whom a player has blocked. If signing in shows that a guest had sat "
                    "there before, they lose the later seat."
                ),
                _(
                    "A seat can change hands {hand_overs} times. At a table marked Seats stay "
                    "with their players, it never can."
                ),
            ],
        ),
        Question(
            "offering-a-seat",
            _("Someone has left. Can we find a new player?"),
            [
                _(
                    "Yes, if they left their seat to a stand-in, or lost it to one by strikes. "
                    "Ask from the table’s menu. If everyone still playing agrees, you each get a "
                    "link to send to a friend."
                ),
            ],
            ours=[
                _(
                    "We tell the old player, who can come back until someone takes the seat. Any "
                    "of you can stop offering it. The seat of someone who is only away is never "
                    "offered."
                ),
            ],
        ),
        Question(
            "newcomers",
            _("What does the new player get?"),
            [
                _(
                    "All that the seat has: its money, property, hand, debts, promises and open "
                    "offers. They start with no strikes, a full clock and standing orders of "
                    "their own. The old player sees no more of its secrets, and can only watch."
                ),
            ],
            ours=[
                _(
                    "A sealed bid that is already in stands. The newcomer answers a vote afresh, "
                    "and counts as ready in a final call."
                ),
                _(
                    "The result goes on the record of whoever has the seat at the end, with coins "
                    "for the rounds that they played. The old player gets no result and no coins. "
                    "The story, the replay and the recap say who played when."
                ),
            ],
        ),
    ],
)
