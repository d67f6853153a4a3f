"""What the cards say. Every figure comes from the card's effect."""

from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import DECKS, SPACES, Card, Deck
from games.rulesets.rent_party.cards import NEAREST_UTILITY_FACTOR

DECK_NAMES: dict[Deck, Phrase] = {"lucky": _("Lucky Break"), "mail": _("Neighborhood Mail")}

# In the order of the decks in board.toml.
_WORDING: dict[Deck, tuple[Phrase, ...]] = {
    "lucky": (
        _("A runaway balloon sets you down where it all began. Float on to {place}."),
        _("You hear the whistle and run for it, hat in hand. Dash ahead to {place}."),
        _("A hopscotch grid goes on and on, and so do you. Hop ahead to {place}."),
        _("The leading lady has hiccups, and you know the words. Hurry on to {place}."),
        _("A rooftop party, and your name is on the list. Sweep ahead to {place}."),
        _("Rush hour! Squeeze on to the next station. If it’s owned, pay double rent."),
        _(
            "Your tuba needs its own seat. "
            "Go on to the next station. If it’s owned, pay double rent."
        ),
        _(
            "You left the bath running and every lamp lit. "
            "Go on to the next utility. If it’s owned, roll and pay {factor} times the dice."
        ),
        _("The wind has taken your hat. Chase it back {steps} spaces."),
        _("You taught the mayor’s parrot that word. Off to Jail, with no salary on the way."),
        _("The jailer adores your lemon cake. Keep this Jail pass until you use or trade it."),
        _("Last winter’s coat has been keeping a secret. Collect {amount}."),
        _("Your pumpkin wins first prize, and needs two wheelbarrows. Collect {amount}."),
        _("Your goat ate the parking meter. Pay {amount}."),
        _("You said “Dinner’s on me” a little too loudly. Pay each player {amount}."),
        _("Woodpeckers have discovered your roofs. Pay {house} a house and {hotel} a hotel."),
    ),
    "mail": (
        _("A postcard from home: “Soup’s on!” Go ahead to {place}."),
        _("That library book is eleven years overdue. Off to Jail, with no salary on the way."),
        _(
            "The judge writes to thank you for finding her cat. "
            "Keep this Jail pass until you use or trade it."
        ),
        _("The town clerk has found a decimal point, and it’s yours. Collect {amount}."),
        _("A great-aunt knitted you a sweater, and lined it with bucks. Collect {amount}."),
        _("A film crew wants your front porch for the big kiss. Collect {amount}."),
        _("The jam company would like to buy your grandmother’s recipe. Collect {amount}."),
        _("Your yard sale sold everything, even the sign. Collect {amount}."),
        _("The neighbors are back, and their fern is still alive. Collect {amount}."),
        _("The town paper has printed your poem about drizzle. Collect {amount}."),
        _("Your dog came second in the look-like-your-owner contest. Collect {amount}."),
        _("The dance floor was fine. The ceiling below was not. Pay {amount}."),
        _("You promised to buy whatever the bake sale had left. Pay {amount}."),
        _("The piano tuner found a sandwich in there. Pay {amount}."),
        _("You throw a rent party and pass the hat. Collect {amount} from each player."),
        _("The whole street is painting its shutters. Pay {house} a house and {hotel} a hotel."),
    ),
}


def card_text(deck: Deck, card: int) -> Phrase:
    return Phrase(_WORDING[deck][card].template, _figures(DECKS[deck][card]))


def _figures(card: Card) -> dict[str, Value]:
    match card.effect:
        case "goto":
            return {"place": SPACES[card.figures[0]].name}
        case "back":
            return {"steps": card.figures[0]}
        case "repairs":
            return {"house": card.figures[0], "hotel": card.figures[1]}
        case "nearest_utility":
            return {"factor": NEAREST_UTILITY_FACTOR}
    return {"amount": card.figures[0]} if card.figures else {}
