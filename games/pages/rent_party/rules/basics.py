"""Taking a turn, and what the spaces do."""

from games.pages.rules.outline import Chapter, Question
from games.rulesets.phrase import phrase as _

BASICS = Chapter(
    "basics",
    _("The basics"),
    art="start",
    questions=[
        Question(
            "goal",
            _("What am I trying to do?"),
            [
                _(
                    "Own so much of the town that nobody else can afford to walk through it. You "
                    "buy deeds, collect rent from whoever stops on them, and build to push that "
                    "rent up. When everyone else has gone broke, you win."
                ),
                _(
                    "There is room for {fewest} to {most} players. You each choose a token and "
                    "set off from Start with {bucks} bucks. The game is the banker, and does all "
                    "the sums."
                ),
            ],
            ours=[
                _("Luck decides who goes first."),
            ],
        ),
        Question(
            "turn",
            _("How does a turn go?"),
            [
                _(
                    "Throw both dice, and your token walks that many spaces along the road. Deal "
                    "with wherever it stops, and you’re done. Each time you reach Start or walk "
                    "past it, you pocket a salary of {salary}."
                ),
                _(
                    "Threw doubles? Finish with that space first, auction and bills included, and "
                    "then you have to throw again. But {doubles} doubles in a single turn is too "
                    "much luck: the last of them takes you straight to Jail instead."
                ),
            ],
            ours=[
                _(
                    "With nothing left to settle, you close your turn with End turn. Once "
                    "everyone still playing has had a turn, that’s a round."
                ),
                _("You needn’t wait for your turn to build, sell or mortgage."),
                _(
                    "A bill is set the instant you land or draw the card. Building or mortgaging "
                    "afterwards won’t make it bigger or smaller."
                ),
            ],
            demo="roll",
        ),
        Question(
            "reading-the-board",
            _("How do I read the board?"),
            [
                _(
                    "One road winds up the hill from Start, and at the top it leads back to Start. "
                    "Each terrace is a district, which is one color set. A street shows its name "
                    "and the rent that it charges now, or in slanted figures its price. A name "
                    "that is struck out is mortgaged. Tap any space for its deed."
                ),
                _(
                    "A utility’s rent depends on the dice, so “≈” marks what a roll of "
                    "{usual_roll} would pay."
                ),
                _(
                    "A flag shows who owns a street. When one player has the whole district, its "
                    "sign takes their color and token, and so do its houses and hotels. A "
                    "fraction beside the name means that someone is one street short, and that "
                    "street has a dashed ring."
                ),
                _(
                    "The twelve spaces ahead of you are lit in yellow. What you would have to pay "
                    "there is on a dark tag. A red one with “!” is a big bill that your cash "
                    "would not cover."
                ),
                _(
                    "Above the board the players stand in order of net worth, which is the large "
                    "figure. The small one is their cash."
                ),
            ],
        ),
        Question(
            "taxes",
            _("What about the spaces that nobody can own?"),
            [
                _(
                    "City tax costs you {city_tax}, and Party tax {party_tax}. Town Square is a "
                    "bench in the sun, where nothing happens. Nothing happens at Jail either, if "
                    "an ordinary roll brought you there: you’re just passing by."
                ),
                _(
                    "If your table plays with City tax choice, you pick between {city_tax} and "
                    "{percent}% of your net worth. Your net worth is hidden until you’ve picked, "
                    "so trust your gut."
                ),
            ],
            ours=[
                _("That {percent}% is rounded up to a whole buck."),
            ],
        ),
        Question(
            "cards",
            _("What do the cards do?"),
            [
                _(
                    "Stop on Lucky Break or Neighborhood Mail, and you turn over the top card of "
                    "that deck and do as it says. Each deck has {cards}. Most pay you, bill you "
                    "or send you somewhere."
                ),
                _(
                    "A Jail pass is the one card you keep. Hold it, use it or trade it. Once "
                    "used, it slides under the deck it came from, and if you have both, Lucky "
                    "Break’s is spent first."
                ),
            ],
            ours=[
                _(
                    "The decks get one secret shuffle, before the game. After that, every card "
                    "goes back underneath."
                ),
                _(
                    "Wherever a card sends you, it counts as landing there: you can buy, or you "
                    "pay. Going forward over Start earns your salary, and going backward doesn’t."
                ),
                _(
                    "Sent to the next station, you owe its owner {card_station} times the normal "
                    "rent. Sent to the next utility, you throw again and owe {card_utility} times "
                    "that throw. It only sets the rent, so you stay put, doubles mean nothing, "
                    "and it’s skipped if no rent is due."
                ),
                _(
                    "On a repair bill, a hotel is just a hotel. The houses it replaced aren’t "
                    "counted."
                ),
                _(
                    "Paying every player is a single bill for the whole sum. When every player "
                    "has to pay you, those with the cash do so right away. Anyone short is in "
                    "debt from that moment, and they take turns, clockwise, to pay up or go "
                    "bankrupt."
                ),
            ],
            exhibit="decks",
        ),
        Question(
            "jail",
            _("How do I get out of Jail?"),
            [
                _(
                    "Three things put you in: the Go to jail space, a card, or {doubles} doubles "
                    "in one turn. On your next turn you can pay {jail_fee}, hand over a Jail "
                    "pass, or try for doubles."
                ),
                _(
                    "Doubles open the door and move you that far, but don’t earn another throw. "
                    "You get {jail_tries} tries, one a turn. Miss the last, and you pay the "
                    "{jail_fee} and move by what you threw."
                ),
                _(
                    "Business carries on from your cell: rent still comes in, and you can bid, "
                    "build and trade."
                ),
            ],
            ours=[
                _("The trip to Jail pays no salary, and ends your rolling for that turn."),
                _("After paying or using a pass, your turn is like any other, doubles and all."),
                _(
                    "If you can’t afford the fee after your last try, it becomes a debt, and you "
                    "stay inside until it’s paid."
                ),
            ],
        ),
    ],
)
