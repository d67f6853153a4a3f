from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.board import DECKS, SPACES
from games.rulesets.rent_party.moves import Bankrupt, Roll
from games.rulesets.rent_party.sentences.cards import card_text
from tests.rent_party.helpers import Game


def test_every_card_has_its_own_words_and_its_own_figures():
    texts = set()
    for deck, cards in DECKS.items():
        for place, card in enumerate(cards):
            text = card_text(deck, place).render()
            texts.add(text)
            for figure in card.figures:
                assert (SPACES[figure].name if card.effect == "goto" else str(figure)) in text
            assert ("Pay " in text) == (card.effect in ("pay", "pay_each", "repairs"))
            assert ("Collect " in text) == card.effect.startswith("collect")
            assert ("each player" in text) == card.effect.endswith("_each")
            assert ("Jail pass" in text) == (card.effect == "jail_pass")
    assert len(texts) == 32


def test_a_ruinous_turn_reads_as_a_story():
    game = Game(
        cash=[5, 500],
        owners={1: 0, 15: 1},
        mortgaged=[1],
        dice=[(3, 4)],
        cards={"lucky": ["nearest_station"]},
    )
    assert game.play((0, Roll()), (0, Bankrupt())).story() == [
        "Seat 0 rolled 3 and 4.",
        "Seat 0 landed on Lucky Break.",
        "Lucky Break for Seat 0: Rush hour! Squeeze on to the next station. "
        "If it’s owned, pay double rent.",
        "Seat 0 landed on Tram Station.",
        "Seat 0 owes 50 to Seat 1, and is short of cash.",
        "Seat 0 went bankrupt.",
        "Seat 0 paid Seat 1 5 at Tram Station.",
        "Seat 1 took over Puddle Lane from Seat 0.",
        "Seat 1 is the last one at the party, and wins!",
    ]


def test_fact_tags_are_distinct_and_leave_the_tables_own_alone():
    tags = [kind.__struct_config__.tag for kind in RENT_PARTY.fact_types]
    assert len(set(tags)) == len(tags)
    assert all(tag.islower() and not tag.startswith("table_") for tag in tags)
