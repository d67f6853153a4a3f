"""Every clause is enforced, and a deal that could not be kept is refused."""

import pytest

from games.rulesets.base import Forfeit
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.sentences.deals import read_back
from games.rulesets.offers import Accept
from tests.landlords.scenes import HOMES, Scene


def test_things_change_hands_at_once_and_only_the_parties_see_which_cards():
    game = Scene(3)
    game.state.hands[1] = ["long_lunch"]
    struck, *_ = game.deal(0, 1, c.Give(0, 4, (HOMES[0],)), c.Give(1, cards=("long_lunch",)))
    assert (game.state.rent[:2], game.state.hands[0]) == ([6, 14], ["long_lunch"])
    assert LANDLORDS.tell(LANDLORDS.reveal(struck, 2)).render() == (
        "It’s a deal. Seat 0 gives Seat 1 Family Home #1 and 4 in cash. Seat 1 gives Seat 0 a card."
    )


def test_asking_for_a_card_does_not_show_whether_it_is_held():
    game = Scene(2)
    game.play(0, m.Offer(1, (c.Give(1, cards=("long_lunch",)),)))
    game.refused(1, Accept(0), "You do not hold")


def test_rent_that_is_lacking_comes_out_of_later_collections():
    game = Scene(2)
    game.deal(0, 1, c.PayLater(0, 20, 2))
    history = []
    for _round in range(4):
        game.finish_round()
        history.append(tuple(game.state.rent))
    assert history == [(13, 14), (0, 34), (0, 41), (2, 46)]


def test_a_debt_falls_due_when_the_game_ends_sooner_or_the_debtor_leaves():
    game = Scene(3)
    game.deal(0, 1, c.PayLater(0, 4, 10))
    game.deal(2, 1, c.PayLater(2, 3, 10))
    game.play(2, Forfeit())
    LANDLORDS.settle(game.state)
    assert (game.state.rent, game.state.winners) == ([6, 17, 0], [1])


def test_a_share_rounds_down_runs_out_and_ties_the_property_meanwhile():
    game = Scene(3)
    game.deal(0, 1, c.Share(0, HOMES[0], 2))
    game.refused(0, m.Offer(2, (c.Give(0, 0, (HOMES[0],)),)), "an earlier deal shares its rent")
    game.refused(0, m.Offer(2, (c.Share(0, HOMES[0], 1, 51),)), "50% of the rent")
    game.state.hands[0] = ["quick_flip"]
    game.refused(0, m.PlayAction("quick_flip", HOMES[0]), "cannot sell it yet")
    for _round in range(3):
        game.finish_round()
    assert game.state.rent[:2] == [10 + 9 - 2, 10 + 12 + 2]


@pytest.mark.parametrize("turn_order", [True, False])
def test_promised_lobbying_is_kept_safe_and_done_for_someone_absent(turn_order):
    game = Scene(3, turn_order=turn_order)
    game.keep_turn_open(0)
    game.deal(0, 1, c.LobbyFor(0, "yay", 9))
    game.refused(0, m.TurnOver(), "You need 10 in cash to spare")
    game.refused(0, m.Offer(2, (c.LobbyFor(0, "nay", 1),)), "already promised to lobby Yay")
    game.refused(0, m.Offer(2, (c.Give(0, 2),)), "1 short")
    game.to_policy()
    for move in [m.Pass(), m.Lobby("nay", 1)] if turn_order else [m.Seal(), m.Seal({}, "nay", 9)]:
        game.refused(0, move, "You promised to lobby")
    game.finish_round()
    assert (game.state.slots[-1], game.state.rent[0]) == ("rent_cap", 4)


def test_a_deal_after_sealing_changes_the_answer_and_so_reveals_nothing():
    game = Scene(2, turn_order=False)
    game.play(0, m.TurnOver(), m.SendToAuction())
    game.to_policy()
    (lot,) = game.state.lots
    game.play(0, m.Seal({lot: 6}, "nay", 4))
    game.deal(1, 0, c.NoBid(0, lot), c.LobbyFor(0, "yay", 2))
    game.play(1, m.Seal({lot: 1}))
    assert (game.state.owners[lot], game.state.slots[-1]) == (1, "rent_cap")
    assert game.state.rent[0] == 10 - 2 + 3


def test_someone_who_promised_not_to_bid_is_passed_over():
    game = Scene(3)
    game.play(0, m.TurnOver())
    game.deal(0, 1, c.NoBid(1, game.state.turned[0]))
    game.play(0, m.SendToAuction())
    assert game.waiting == {2: "bid"}


def test_a_truce_refuses_cards_and_turns_issues_elsewhere():
    game = Scene(2)
    game.deal(0, 1, c.Truce(0, 1))
    game.state.hands[0] = ["mice", "honest_review"]
    game.refused(0, m.PlayIssue("mice", HOMES[1]), "promised to play nothing on Seat 1")
    game.refused(0, m.PlayAction("honest_review", HOMES[1]), "promised to play nothing")
    game.card(0, "wealth_seminar")
    assert len(game.state.promises) == 1
    assert LANDLORDS.safe_move(game.state, 0) == m.PlayIssue("mice", HOMES[0])
    game.finish_round()
    game.play(0, m.PlayAction("honest_review", HOMES[1]))


@pytest.mark.parametrize(("outcome", "rent"), [("fails", [8, 19]), ("passes", [13, 14])])
def test_a_payment_can_hang_on_the_policy(outcome, rent):
    game = Scene(2)
    game.deal(0, 1, c.PayIf(0, 5, outcome))
    game.finish_round()
    assert (game.state.rent, game.state.promises) == (rent, [])


@pytest.mark.parametrize(
    ("verdicts", "rent"),
    [
        ((True, None), [13, 7]),
        ((False, False), [7, 13]),
        ((True, False), [10, 10]),
        ((None, None), [10, 10]),
        ((), [10, 10]),
    ],
)
def test_the_others_judge_a_promise_in_free_text(verdicts, rent):
    game = Scene(2 + len(verdicts))
    game.deal(0, 1, c.Word(0, 3))
    assert game.state.rent[:2] == [7, 7]
    game.play(1, m.CallVote(1))
    game.refused(0, m.Verdict(1, True), "No such promise is waiting for your vote")
    for juror, kept in enumerate(verdicts, 2):
        game.play(juror, m.Verdict(1, kept))
    assert game.state.rent[:2] == rent


def test_the_last_collection_waits_for_every_promise_to_be_judged():
    game = Scene(3, policies=[])
    game.deal(0, 1, c.Word(0, 3))
    game.drift(lambda state: state.phase == "jury")
    assert (game.state.round, game.waiting) == (3, {2: "verdict"})


def test_an_offer_about_this_round_lapses_with_it():
    game = Scene(3)
    game.play(0, m.Offer(1, (c.PayIf(0, 1, "passes"),)), m.Offer(2, (c.Give(0, 1),)))
    game.finish_round()
    assert [offer.to for offer in game.state.offers] == [2]
    game.refused(2, Accept(0, offer=1), "has been replaced")


@pytest.mark.parametrize(
    ("to", "clauses", "why"),
    [
        (1, [], "from 1 to 16 clauses"),
        (0, [c.Truce(0, 1)], "another player"),
        (9, [c.Truce(0, 1)], "another player"),
        (1, [c.Truce(2, 1)], "only the two"),
        (1, [c.Give(0)], "hands over nothing"),
        (1, [c.Give(0, -1)], "Cash must be from 0"),
        (1, [c.Give(1, 11)], "Seat 1 has only 10"),
        (1, [c.Give(0, 0, (HOMES[1],))], "does not own"),
        (1, [c.Give(0, cards=("mice",))], "Only action cards"),
        (1, [c.PayLater(0, 10**30, 1)], "must be from 1 to 9,999"),
        (1, [c.PayLater(0, 1, 11)], "must be from 1 to 10"),
        (1, [c.NoBid(1, "nowhere")], "neither turned over"),
        (1, [c.Word(0, 11)], "1 short"),
        (1, [c.LobbyFor(0, "yay", 1), c.LobbyFor(0, "nay", 1)], "Say each thing once"),
    ],
)
def test_an_impossible_deal_is_refused(to, clauses, why):
    Scene(3).refused(0, m.Offer(to, tuple(clauses)), why)


def test_a_deal_reads_back_as_a_sentence_for_each_clause():
    clauses = [c.LobbyFor(1, "nay", 2), c.Truce(1, 2), c.Share(0, HOMES[0], 3)]
    assert read_back(0, 1, clauses).render(["Ada", "Ben"].__getitem__) == (
        "Ada gives Ben 50% of the rent of Family Home #1 for 3 rounds. Ben lobbies "
        "Nay with at least 2 this round. Ben plays no issue or action on Ada for 2 rounds."
    )
