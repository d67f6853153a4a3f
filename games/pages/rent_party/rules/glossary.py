"""The game's names: each with its meaning, and the anchor of its rule."""

from games.rulesets.phrase import phrase as _

GLOSSARY = [
    (_("Bucks"), _("The money in a game. It stays in that game."), "goal"),
    (_("City tax"), _("A space that costs you {city_tax}."), "taxes"),
    (_("Coins"), _("What you earn by playing, to spend on looks."), "coins"),
    (_("Color set"), _("All the streets of one color."), "building"),
    (_("Deed"), _("A street, station or utility: anything you can own."), "board"),
    (_("Doubles"), _("Both dice showing the same number."), "turn"),
    (_("Estate"), _("The deeds that a player leaves to be auctioned."), "estates"),
    (_("Final call"), _("A last {final_call} to come back from a long pause."), "final-call"),
    (_("Forfeit"), _("Going out by leaving, or by staying away."), "leaving"),
    (_("Go to jail"), _("The corner that does just what it says."), "jail"),
    (_("Jail"), _("Where your token waits for doubles, a pass or {jail_fee} bucks."), "jail"),
    (_("Jail pass"), _("A card that gets you out for nothing."), "cards"),
    (_("Just passing by"), _("Stopping at Jail as a visitor."), "taxes"),
    (_("Lucky Break"), _("The deck that likes to send you places."), "cards"),
    (_("Mortgage"), _("A loan on a deed, which stops its rent."), "mortgages"),
    (_("Neighborhood Mail"), _("The deck of windfalls and bills."), "cards"),
    (_("Net worth"), _("Your cash, deeds and buildings, added up."), "winning"),
    (_("Overnight grace"), _("Your clock sleeping when you do."), "grace"),
    (_("Party tax"), _("A space that costs you {party_tax}."), "taxes"),
    (_("Piggy bank"), _("A house rule’s pot, won on Town Square."), "house-rules"),
    (_("Round"), _("A turn for everyone."), "turn"),
    (_("Safe moves"), _("What is played for you when time runs out."), "safe-moves"),
    (_("Sealed bid"), _("Your one secret answer in an auction."), "sealed-bids"),
    (_("Standing orders"), _("Your instructions for when you’re away."), "orders"),
    (_("Start"), _("The first corner, which pays your salary of {salary}."), "turn"),
    (_("Strike"), _("The mark for a missed turn."), "strikes"),
    (_("Town Square"), _("The corner where you get a rest."), "taxes"),
]
