"""The line of news and the standings that go with a turn's nudge. They cost no query."""

from typing import Any

from games.actions.latest_news import headline
from games.actions.nudges.writer import NudgeWriter
from games.rulesets.phrase import Phrase, Who, joined
from games.rulesets.phrase import phrase as _
from games.table.standings import Standing, in_a_sentence, standings
from games.table.view import TableView
from notifications.outbox import StandingRow, Standings


def briefing(writer: NudgeWriter, public: TableView, seat: int | None) -> dict[str, Any]:
    """As fields of a `Nudge`."""
    if not writer.reaches(seat):
        return {}
    table, reader = writer.table, None if seat is None else writer.seats[seat]
    ranking = standings(table.ruleset, public)
    told = []
    if not public.winners:  # Beside a result, what happened on the way is no news.
        told = [headline(table, public, reader, for_nudge=True), in_a_sentence(ranking, seat)]
    return {
        "news": writer.say(joined(said)) if (said := [one for one in told if one]) else "",
        "standings": Standings(
            heading=writer.say(table.ruleset.score_name),
            rows=[_row(writer, one, seat) for one in ranking],
        ),
    }


def _row(writer: NudgeWriter, standing: Standing, reader: int | None) -> StandingRow:
    score: Phrase | None = None
    if standing.is_out:
        score = _("Out")
    elif standing.is_hidden:
        score = _("Not counted yet")
    elif standing.score < 0:
        score = Phrase("−{amount}", {"amount": -standing.score})
    return StandingRow(
        place=standing.place,
        name=writer.say(_("You") if standing.seat == reader else Who(standing.seat)),
        score=writer.say(score or standing.score),
        is_own=standing.seat == reader,
    )
