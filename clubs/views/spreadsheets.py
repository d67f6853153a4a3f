"""Standings as CSV, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.views.common import PersonRequest
from clubs import reading
from clubs.actions.access import season_for
from clubs.models import Member, Placing
from clubs.views.common import for_members
from games.rulesets.registry import RULESETS
from games.translating import spoken

# Where a cell could begin, since in much of the world spreadsheets split a line at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@－＝＋＠])')


@require_safe
@for_members
def club_standings(request: PersonRequest, me: Member) -> HttpResponse:
    rows = (
        [spoken(RULESETS[row.game].title), row.member.name, row.rating, row.played, row.wins]
        for row in reading.records(me.club)
    )
    return _csv(me.club.name, [_("Game"), _("Name"), _("Rating"), _("Played"), _("Wins")], rows)


@never_cache
@require_safe
@login_required
def season(request: PersonRequest, season_id: UUID) -> HttpResponse:
    season, _me = season_for(season_id, request.user)
    rounds = range(1, min(season.round, season.rounds) + 1)
    results = Placing.objects.filter(game__season=season, place__isnull=False).order_by("points")
    points = {
        (member, number): scored
        for member, number, scored in results.values_list("member", "game__round", "points")
    }
    in_final = results.filter(game__is_final=True).order_by("-place")
    finalists = dict(in_final.values_list("member", "place"))
    header = [_("Place"), _("Name"), _("Points"), _("Played"), _("Wins"), _("Opponents’ points")]
    header += [_("Round %(number)d") % {"number": number} for number in rounds]
    header += [_("Place in the final")] if finalists else []
    rows = (
        [
            *(row.place, row.member.name, row.points, row.played, row.wins, row.opposition),
            *(points.get((row.member_id, number)) for number in rounds),
            *([finalists.get(row.member_id)] if finalists else []),
        ]
        for row in reading.standings(season)
    )
    return _csv(season.name, header, rows)


def _csv(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    file_name = f"{slugify(name, allow_unicode=True) or 'standings'}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    # Without the byte order mark, Excel reads other scripts as Latin-1.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=headers)
    csv.writer(response).writerows([map(_cell, row) for row in (header, *rows)])
    return response


def _cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
