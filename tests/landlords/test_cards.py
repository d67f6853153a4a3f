"""Cards are data: each does what its text says, and a malformed one is named."""

import pytest

from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import ACTIONS, CARDS, DESIGNS, ISSUES, POLICIES
from games.rulesets.landlords.cards.reading import MalformedCard, read_cards
from games.rulesets.landlords.cards.vocabulary import Action
from games.rulesets.landlords.rents import swing
from games.rulesets.landlords.sentences.cards import rule_text
from games.rulesets.landlords.state import votes_for
from tests.landlords.scenes import HOMES, Scene


def test_there_are_enough_cards_each_with_its_own_name():
    assert len({design.kind for design in DESIGNS.values()}) == 4
    least = [(DESIGNS, 8), (ACTIONS, 16), (ISSUES, 12), (POLICIES, 14)]
    assert all(len(cards) >= count for cards, count in least)
    names = [card.name for cards, _count in least for card in cards.values()]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (CARDS["peak_season"], "Gain 2 for each vacation rental you own."),
        (CARDS["sinking_foundations"], "One freehold pays 2 less until this is fixed."),
        (POLICIES["backyard_dream"], "+2 for freeholds."),
        (POLICIES["empire_levy"], "−1 for properties of whoever owns the most."),
    ],
)
def test_the_text_is_written_from_the_effect(card, text):
    assert rule_text(card).render() == text


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ('does = { effect = "evict" }', "Invalid value 'evict'"),
        ('does = { effect = "gain", amount = 0 }', "does.amount"),
        ('does = { effect = "gain", amount = 1, per = "castle" }', "does.per"),
        ('does = { effect = "shield" }\ntext = "Win."', "unknown field `text`"),
        ("", "missing required field `does`"),
        ("does = {", "line 4"),
    ],
)
def test_a_malformed_card_is_named(tmp_path, body, why):
    file = tmp_path / "actions.toml"
    file.write_text(f'[bad_egg]\nname = "Bad Egg"\nflavor = "Hm."\n{body}\n')
    with pytest.raises(MalformedCard, match=rf"\[bad_egg\] in actions.toml: .*{why}"):
        read_cards(file, Action)


@pytest.mark.parametrize(
    ("card", "aim", "gains"),
    [
        ("keep_the_deposit", {}, [0, 3, 0]),
        ("elevator_surcharge", {}, [0, 2, 0]),
        ("boundary_dispute", {"rival": 2}, [0, 2, -2]),
        ("wealth_seminar", {}, [-1, 2, -1]),
        ("wide_angle_lens", {"property": HOMES[1]}, [0, 3, 0]),
        ("honest_review", {"property": HOMES[2]}, [0, 0, -3]),
        ("quick_flip", {"property": HOMES[1]}, [0, 12 - 4, 0]),
    ],
)
def test_an_action_can_be_played_on_anothers_turn(card, aim, gains):
    game = Scene(3)
    game.card(1, card, **aim)
    assert game.waiting == {0: "draw"}
    assert min(game.state.rent) == 10, "no card takes rent before the collection"
    game.finish_round()
    assert [
        rent - usual for rent, usual in zip(game.state.rent, [13, 14, 14], strict=True)
    ] == gains


def test_a_defense_armed_in_advance_stops_one_card():
    game = Scene(2)
    game.card(1, "fine_print")
    game.state.hands[0] = ["mice", "mice"]
    game.play(0, m.PlayIssue("mice", HOMES[1]), m.PlayIssue("mice", HOMES[1]))
    assert (game.state.attached, game.state.shields[1]) == ({HOMES[1]: ("mice",)}, ())


def test_stealing_takes_only_actions_and_is_never_refused_for_an_empty_hand():
    game = Scene(2)
    game.state.hands[1] = ["mice", "long_lunch"]
    game.card(0, "poach_an_agent", rival=1)
    game.card(0, "poach_an_agent", rival=1)
    assert game.state.hands == [["long_lunch"], ["mice"]]


def test_free_votes_need_a_policy_on_the_table():
    game = Scene(2)
    game.state.hands[0] = ["long_lunch"]
    game.refused(0, m.PlayAction("long_lunch", side="nay"), "cannot be played that way now")
    game.to_policy()
    game.play(0, m.PlayAction("long_lunch", side="nay"))
    assert (votes_for(game.state, "nay"), game.state.rent[0]) == (3, 10)


def test_a_card_cannot_draw_what_was_played_this_round():
    game = Scene(2)
    game.card(0, "admin_fee")
    game.card(0, "open_house")
    assert game.state.hands[0] == []


@pytest.mark.parametrize(
    ("policy", "swings"),
    [
        ("rent_cap", [-2, -2, -2]),
        ("backyard_dream", [2, 0, 0]),
        ("housing_supplement", [0, 0, 0]),
        ("healthy_homes", [0, -2, 0]),
        ("empire_levy", [-2, 0, 0]),
        ("mom_and_pop_relief", [0, 1, 1]),
    ],
)
def test_a_policy_touches_only_what_it_names(policy, swings):
    game = Scene(3)
    game.state.owners["penthouse-2"] = 0
    game.state.attached[HOMES[1]] = ("mice",)
    assert [swing(game.state, policy, seat) for seat in range(3)] == swings
