"""A table's latest news for one reader, from its row alone."""

from games.models import Seat, Table
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.table import headlines
from games.table.leads import leader
from games.table.standings import in_a_sentence, standings
from games.table.view import TableView


def latest_news(table: Table, public: TableView, seat: Seat | None) -> Phrase:
    """For a started game. With no news on record, it says how the game stands."""
    seat = None if table.is_shared else seat
    return (
        headline(table, public, seat)
        or in_a_sentence(standings(table.ruleset, public), seat.number if seat else None)
        or (_("The game is over.") if public.winners else _("The game is under way."))
    )


def headline(
    table: Table, public: TableView, seat: Seat | None, *, for_nudge: bool = False
) -> Phrase | None:
    return headlines.latest(
        table.ruleset,
        table.headlines,
        seat.number if seat else None,
        leader=leader(table.ruleset.scores(public.game), public.still_in),
        stood_in=public.stand_ins,
        seen_until=max(seat.seen_version, seat.link_version) if seat else 0,
        for_nudge=for_nudge,
    )
