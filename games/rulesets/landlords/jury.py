"""Promises in free text, which the other players judge."""

from msgspec.structs import replace

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.clauses import Word
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import jurors_awaited, standing
from games.rulesets.landlords.state import Promise, Public
from games.rulesets.phrase import phrase as _


def callable_by(game: Public, seat: int) -> list[Promise]:
    return [
        promise
        for promise, word in standing(game, Word)
        if not promise.called and seat in (word.by, promise.to)
    ]


def to_judge(game: Public, seat: int) -> list[Promise]:
    return [promise for promise in game.promises if seat in jurors_awaited(game, promise)]


def call_vote(play: Play, seat: int, promise_id: int) -> None:
    promise = next((it for it in callable_by(play.state, seat) if it.id == promise_id), None)
    if promise is None:
        raise RuleViolation(_("You have no such promise to put to a vote."))
    _open(play, promise)


def give_verdict(play: Play, seat: int, promise_id: int, kept: bool | None) -> None:
    promise = next((it for it in to_judge(play.state, seat) if it.id == promise_id), None)
    if promise is None:
        raise RuleViolation(_("No such promise is waiting for your vote."))
    play.emit(f.VerdictGiven(seat, promise.clause.by, kept))
    play.emit(f.PromiseStands(replace(promise, verdicts=(*promise.verdicts, (seat, kept)))))


def call_the_rest(play: Play) -> None:
    for promise, _word in standing(play.state, Word):
        if not promise.called:
            _open(play, promise)


def count_verdicts(play: Play) -> None:
    for promise, word in standing(play.state, Word):
        if promise.called and not jurors_awaited(play.state, promise):
            verdicts = [kept for _seat, kept in promise.verdicts]
            margin = verdicts.count(True) - verdicts.count(False)
            pay_out(play, promise, word, margin > 0 if margin else None)


def pay_out(play: Play, promise: Promise, word: Word, kept: bool | None) -> None:
    play.emit(f.WordJudged(word.by, promise.to, word.stake, kept))
    takers = {None: (word.by, promise.to), True: (word.by,) * 2, False: (promise.to,) * 2}
    for seat in takers[kept]:
        play.pay("stakes", seat, word.stake, "stake")
    play.emit(f.PromiseEnded(promise.id))


def _open(play: Play, promise: Promise) -> None:
    play.emit(f.VoteOpened(promise.clause.by, promise.to))
    play.emit(f.PromiseStands(replace(promise, called=True)))
