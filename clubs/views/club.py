"""A club's front page, and the longer lists behind it."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts.views.common import PersonRequest
from clubs import reading
from clubs.actions.access import less_blocked
from clubs.actions.tables import MOST_OPEN
from clubs.models import ClubGame, Entry, Member, Season
from clubs.views import cards
from clubs.views.common import CARDS, ROWS, for_members, page_of, show
from games.amounts import number_in
from games.rulesets.registry import RULESETS
from games.translating import spoken

FACES, LEADERS, LATEST = 7, 5, 3
SMALL_CLUB = 4
"""Until it has this many, inviting comes first for an organizer."""


@require_safe
@for_members
def page(request: PersonRequest, me: Member) -> HttpResponse:
    club, playing = me.club, reading.games(me.club, ClubGame.Stage.PLAYING)
    member_count, records = club.members.active().count(), reading.records(club)
    leaders = {key: list(records.filter(game=key)[:LEADERS]) for key in RULESETS}
    champions = Entry.objects.filter(season__in=reading.seasons(club).exclude(finished_at=None)[:1])
    open_tables = less_blocked(reading.games(club, ClubGame.Stage.OPEN), me)
    context = {
        "member_count": member_count,
        "is_small": me.is_organizer and member_count < SMALL_CLUB,
        "faces": reading.members(club)[:FACES],
        "seasons": _under_way(me),
        "champions": champions.filter(is_champion=True).select_related("member__person", "season"),
        "open": cards.cards(open_tables[:MOST_OPEN], me),
        "playing": cards.cards(playing[:LATEST], me),
        "more_playing": playing[LATEST:].exists(),
        "leaders": [(key, spoken(RULESETS[key].title), top) for key, top in leaders.items() if top],
        "results": cards.cards(reading.results(club)[:LATEST], me),
    }
    return show(request, me, "club", context)


def _under_way(me: Member) -> QuerySet[Season]:
    mine = Entry.objects.filter(season=OuterRef("pk"), member=me, has_withdrawn=False)
    seasons = reading.seasons(me.club).filter(finished_at=None)
    players = Count("entries", filter=Q(entries__has_withdrawn=False))
    return seasons.annotate(players=players, is_mine=Exists(mine))


@require_safe
@for_members
def standings(request: PersonRequest, me: Member) -> HttpResponse:
    records, game = reading.records(me.club), request.GET.get("game", "")
    if game not in RULESETS:
        game = records.values_list("game", flat=True).first() or next(iter(RULESETS))
    context = {
        "games": {key: spoken(ruleset.title) for key, ruleset in RULESETS.items()},
        "game": game,
        "page": page_of(request, records.filter(game=game), ROWS),
    }
    return show(request, me, "standings", context)


@require_safe
@for_members
def playing(request: PersonRequest, me: Member) -> HttpResponse:
    games = page_of(request, reading.games(me.club, ClubGame.Stage.PLAYING), CARDS)
    return show(request, me, "playing", {"page": games, "cards": cards.cards(games, me)})


@require_safe
@for_members
def history(request: PersonRequest, me: Member) -> HttpResponse:
    before, size = number_in(request.GET, "before"), 2 * CARDS
    games = list(reading.results(me.club, before)[: size + 1])
    context = {
        "cards": cards.cards(games[:size], me),
        "is_latest": not before,
        "older": games[size - 1].number if games[size:] else None,
    }
    return show(request, me, "history", context)
