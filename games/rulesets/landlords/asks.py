"""Who must decide what."""

from typing import Literal, TypeAlias

from games.rulesets.base import Ask, Timing
from games.rulesets.landlords import auction, council, jury
from games.rulesets.landlords.rules import ONE_VISIT_STRETCH
from games.rulesets.landlords.state import Public, still_in

Decision: TypeAlias = Literal["draw", "buy", "bid", "lobby", "council", "verdict"]

_IDS_A_STAGE = 100_000


def waiting(game: Public) -> dict[int, Decision]:
    if game.phase == "over":
        return {}
    if game.phase == "jury":
        return {seat: "verdict" for seat in still_in(game) if jury.to_judge(game, seat)}
    turns: dict[int, Decision] = {
        seat: "buy" if seat in game.turned else "draw" for seat in game.drawing
    }
    if not game.rules.turn_order:
        turns |= dict.fromkeys(council.awaited(game), "council")
        return dict(sorted(turns.items()))
    if game.phase == "draw" and not auction.open_lot(game):
        return turns
    speaker = auction.next_speaker(game)
    assert speaker is not None
    return {speaker: "bid" if game.phase == "draw" else "lobby"}


def asks(game: Public) -> list[Ask]:
    return [_ask(game, seat, decision) for seat, decision in waiting(game).items()]


def _ask(game: Public, seat: int, decision: Decision) -> Ask:
    shared_id = game.stage * _IDS_A_STAGE
    own_id = shared_id + game.answers[seat]
    match decision:
        case "bid":
            return Ask(seat, shared_id, decision, Timing.OPEN, game.round, game.answers[seat])
        case "verdict":
            return Ask(seat, shared_id, decision, Timing.OFF_TURN, game.round)
        case _ if game.rules.one_visit:
            # The whole visit is on one clock, and in one stage.
            visit_id = own_id + (decision == "council")
            return Ask(
                seat,
                visit_id,
                decision,
                Timing.ROUND,
                game.round,
                last_chance=True,
                stretch=ONE_VISIT_STRETCH,
            )
        case "lobby" | "council":
            return Ask(seat, own_id, decision, Timing.ROUND, game.round, own_id, last_chance=True)
    return Ask(seat, own_id, decision, Timing.ROUND, game.round)
