"""Being away, and the stand-in that plays meanwhile."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

STAND_INS = Chapter(
    "holidays",
    _("Away and stand-ins"),
    icon="away",
    questions=[
        Question(
            "away",
            _("What if I go on vacation?"),
            [
                _(
                    "Choose Away until… in Your games, and pick a day up to {longest_away} ahead. "
                    "A stand-in plays all your games over days, even new ones. You get no strikes "
                    "and no nudges. Come back early whenever you like, with one tap."
                ),
            ],
            ours=[
                _(
                    "While you’re away you have no vote, and you count as ready. If you come back "
                    "during a final call, you stay ready."
                ),
                _(
                    "If everyone at a table is away, the game waits for the first to return. "
                    "Its CPUs and its time limit wait too."
                ),
                _(
                    "Tournament tables allow no stand-in, so your clock runs there as usual. "
                    "Being away doesn’t cover live rooms either."
                ),
            ],
        ),
        Question(
            "stand-ins",
            _("How does a stand-in play?"),
            [
                _(
                    "It follows your standing orders, for as many turns as it takes. Whatever they "
                    "leave to you, it decides as a careful Normal CPU would, markets included. It "
                    "never trades, makes a deal, chats or forfeits."
                ),
            ],
            ours=[
                _(
                    "It turns down every offer at once, and withdraws any of yours. Promises that "
                    "you had already made still hold."
                ),
                _(
                    "What it has played stands, a sealed bid too. If you come back before it has "
                    "moved, you have the time that you had left, or a fresh clock if the game "
                    "stood still meanwhile."
                ),
            ],
        ),
        Question(
            "stand-in-wins",
            _("Can a stand-in win for me?"),
            [
                _(
                    "Yes, your seat can win whoever plays it. But if a stand-in had it for over "
                    "half of the turns, you earn no coins, and no win goes on your record."
                ),
            ],
            unfolded=True,
            ours=[
                _(
                    "Once every person has run out of strikes or left, the scores decide, and it "
                    "counts as a forfeit for each of them."
                ),
            ],
        ),
    ],
)
