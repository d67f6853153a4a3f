"""Renders the rules. Only the demos differ from one reader to the next."""

from collections.abc import Mapping

from django.utils.translation import gettext
from markupsafe import Markup

from games.pages.rendering import render
from games.pages.rent_party.deeds import by_group, rent_rows
from games.pages.rent_party.rules import basics, endings, owning, party
from games.pages.rent_party.rules.figures import game_figures
from games.pages.rent_party.rules.glossary import GLOSSARY
from games.pages.rent_party.spaces import TILES
from games.pages.rules import pauses, seats, stand_ins, table
from games.pages.rules.figures import table_figures
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.board import DECKS, DEEDS
from games.rulesets.rent_party.rules import Rules
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text
from games.translating import spoken

CHAPTERS = (
    basics.BASICS,
    owning.BUYING,
    owning.EARNING,
    endings.ENDINGS,
    endings.HOUSE,
    party.PARTY,
    table.WAYS_TO_PLAY,
    table.CLOCKS,
    stand_ins.STAND_INS,
    pauses.PAUSES,
    seats.SEATS,
)


def book(demos: Mapping[str, Markup]) -> Markup:
    figures = game_figures() | table_figures()
    spelled = {name: spoken(Phrase("{it}", {"it": value})) for name, value in figures.items()}

    def say(phrase: Phrase) -> str:
        return spoken(phrase) if phrase.values else gettext(phrase.template).format_map(spelled)

    return render(
        "rent_party/rules/book",
        chapters=CHAPTERS,
        glossary=sorted((say(name), say(meaning), anchor) for name, meaning, anchor in GLOSSARY),
        demos=demos,
        say=say,
        ruleset=RENT_PARTY,
        usual=Rules(),
        groups=[[TILES[at] for at in group] for group in by_group(list(DEEDS))],
        rent_rows=rent_rows,
        decks={
            deck: (DECK_NAMES[deck], [card_text(deck, card) for card in range(len(cards))])
            for deck, cards in DECKS.items()
        },
    )
