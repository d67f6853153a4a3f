"""Pausing a table."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

PAUSES = Chapter(
    "pauses",
    _("Taking a break"),
    icon="pause",
    questions=[
        Question(
            "pause-vote",
            _("Can we pause the game?"),
            [
                _(
                    "Yes, if everybody agrees. Ask from the table’s menu, and add a note and the "
                    "day you’ll be back if you like. It takes just one Keep playing to end the "
                    "vote."
                ),
            ],
            ours=[
                _("You can ask once each turn. Only those who play their own seats get a vote."),
                _(
                    "Asking doesn’t stop the clock, so keep playing until the vote is in. It "
                    "lapses after {days_vote} over days, or {live_vote} live."
                ),
            ],
            demo="pause",
        ),
        Question(
            "paused",
            _("How do we start again?"),
            [
                _(
                    "Everything stays just where it was. Each of you taps “I’m ready to play on”, "
                    "and when the last one does, the same turn carries on."
                ),
            ],
            ours=[
                _("While paused, you can get ready, chat or leave, and nothing else."),
                _(
                    "Strikes are kept. Over days, the clock starts again in full. Live, you get "
                    "the time you had left, and at least {after_pause}."
                ),
                _(
                    "If a live room resumes while someone isn’t connected, the clock waits for "
                    "them, for up to {longest_hold}."
                ),
            ],
        ),
        Question(
            "final-call",
            _("What if someone never comes back?"),
            [
                _(
                    "Nobody can lose their seat in the first {seats_safe} of a pause. After that, "
                    "those who are ready can give the final call. The others then have "
                    "{final_call} to get ready, or they forfeit."
                ),
            ],
            ours=[
                _(
                    "Any one ready player can give it. It can’t be called off, and nobody can go "
                    "back to not being ready."
                ),
                _(
                    "If everyone turns up, play goes on at once. Those who don’t all leave "
                    "together, and their deeds are sold as one estate."
                ),
            ],
        ),
    ],
)
