"""A pause in a game over days, from the vote to the final call. The reader plays everyone."""

from functools import partial

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rent_party.rules.demos.base import ADA, Choice, Demo
from games.rulesets.base import Move
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.table import alarms, pauses, play, votes
from games.table.moves import AskPause, GiveFinalCall, KeepPlaying, Ready
from games.table.sentences import duration
from games.table.state import Pause


class PauseDemo(Demo):
    key = "pause"
    title = _("Hold a pause vote")

    def choices(self) -> dict[str, Choice]:
        if not self.steps:
            return {"ask": self._move(_("Ada asks for a pause"), ADA, AskPause(), is_main=True)}
        if undecided := votes.undecided(self.engine):
            seat = undecided[0]
            return {
                "agree": self._move(
                    _("{name} agrees", name=Who(seat)), seat, AskPause(), is_main=True
                ),
                "refuse": self._move(
                    _("{name} keeps playing", name=Who(seat)), seat, KeepPlaying()
                ),
            }
        return self._while_paused(self.engine.state.pause) if self.engine.state.pause else {}

    def _while_paused(self, pause: Pause) -> dict[str, Choice]:
        seat, times = pauses.unready(self.engine)[0], self.engine.times
        found = {
            "ready": self._move(_("{name} is ready", name=Who(seat)), seat, Ready(), is_main=True)
        }
        if pause.seats_safe or pause.final_call:
            length = duration(times.final_call if pause.final_call else times.seats_safe)
            found["wait"] = Choice(_("Let {time} go by", time=length), self._wait)
        elif pause.ready:
            found["call"] = self._move(_("Ada gives the final call"), ADA, GiveFinalCall())
        return found

    def _move(self, label: Phrase, seat: int, move: Move, *, is_main: bool = False) -> Choice:
        return Choice(label, partial(play.move, self.engine, seat, move), is_main)

    def _wait(self) -> None:
        self.engine.now = alarms.wake_at(self.engine) or self.engine.now
        alarms.run_due(self.engine)

    def lesson(self) -> Phrase:
        state, times = self.engine.state, self.engine.times
        if not self.steps:
            return _("Ada is going camping. This time, you answer for all three.")
        if state.vote:
            return _("It takes everyone. Until then, the clock is still running.")
        if state.pause is None:
            if state.forfeited:
                return _("Whoever wasn’t ready has forfeited, so nobody is left waiting.")
            if self.steps[-1] == "refuse":
                return _("One no is enough. Ada can ask again next turn.")
            return _("Everyone is back, and the same turn carries on.")
        if state.pause.final_call:
            return _("Anyone not ready in {time} will forfeit.", time=duration(times.final_call))
        if state.pause.seats_safe:
            return _(
                "The clock has stopped, and every seat is safe for {time}.",
                time=duration(times.seats_safe),
            )
        return _("That’s a long wait. Whoever is ready may now give the final call.")

    def picture(self, context: RenderContext) -> Markup:
        return context.render("rent_party/rules/demos/pause")
