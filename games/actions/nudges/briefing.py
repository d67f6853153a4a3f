"""The line of news and the standings that go with a turn's nudge or a result's.

They are worked out as it is sent, so a reminder has the latest, and a move pays nothing for them.
"""

from games.actions.access import TableAccess
from games.actions.latest_news import headline
from games.actions.nudges.duties import Subject
from games.actions.nudges.news import OUTCOME
from games.actions.nudges.writer import read_notice_key
from games.models import Table
from games.models.sql import seats_at
from games.rulesets.phrase import Names, Phrase, Who, joined
from games.rulesets.phrase import phrase as _
from games.table.standings import Standing, in_a_sentence, standings
from games.table.view import view
from games.translating import spoken
from notifications.models import Briefing, Notice, StandingRow


def briefing(notice: Notice) -> Briefing | None:
    about = read_notice_key(notice.key)
    if not (about and about.subject in (Subject.ASK, OUTCOME)):
        return None
    if not (table := Table.objects.filter(pk=about.table_id).first()):
        return None
    public, seat = view(table.load_engine(), None), about.seat
    if about.subject == OUTCOME and not public.winners:  # It says that the game goes on.
        return None
    seats, ranking, told = seats_at(table), standings(table.ruleset, public), []
    if not public.winners:  # Beside a result, what happened on the way is no news.
        reader = None if seat is None else seats[seat]
        told = [headline(table, public, reader, for_nudge=True), in_a_sentence(ranking, seat)]
    name_of = TableAccess(table, seats, None).name_of
    return Briefing(
        news=spoken(joined(said), name_of) if (said := [one for one in told if one]) else "",
        score_name=spoken(table.ruleset.score_name),
        standings=[_row(one, seat, name_of) for one in ranking],
    )


def _row(standing: Standing, reader: int | None, name_of: Names) -> StandingRow:
    score: Phrase | None = None
    if standing.is_out:
        score = _("Out")
    elif standing.is_hidden:
        score = _("Not counted yet")
    elif standing.score < 0:
        score = Phrase("−{amount}", {"amount": -standing.score})
    return StandingRow(
        place=standing.place,
        name=spoken(_("You") if standing.seat == reader else Who(standing.seat), name_of),
        score=spoken(score or standing.score),
        is_own=standing.seat == reader,
    )
