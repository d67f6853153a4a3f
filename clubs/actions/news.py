"""What a club tells its members and its channel. A table's own nudges come from the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from clubs.actions.access import blocked_with
from clubs.models import Club, ClubGame, Member, MemberQuerySet, Season
from games import titles
from games.models import Seat, Table
from games.rulesets.phrase import Phrase, Typed, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.registry import RULESETS
from games.translating import stored
from notifications import outbox
from notifications.models import Notice
from notifications.outbox import Kind, Nudge

CHANNEL = None
"""As a reader, the club's Discord or Slack channel."""


def table_posted(game: ClubGame, table: Table, host: Member) -> None:
    others = host.club.members.exclude(pk=host.pk).exclude(person__in=blocked_with(host))
    readers = _people(others)
    title = _("{name} is looking for players", name=Typed(host.name))
    line = _(
        "A table of {game} for {count} starts as soon as it is full.",
        game=table.ruleset.title,
        count=table.start_at_players or 0,
    )
    subject = f"open-{game.pk}"
    _post(host.club, [*readers, CHANNEL], subject, title, line, expires_at=table.lobby_until)


def overrunning(game: ClubGame) -> None:
    title = _("Your game has run past its round")
    line = _("Play on. If it is not over by the deadline, the scores at that moment decide it.")
    readers = _people(Member.objects.filter(placings__game=game))
    path = reverse("table", args=[game.table_id])
    _post(game.club, readers, f"late-{game.pk}", title, line, path=path, deadline=game.deadline)


def game_over(game: ClubGame, table: Table, winners: Sequence[Seat]) -> None:
    title = _("{title} is over", title=titles.as_value(table.title))
    names: list[Value] = [seat.name_to_translate for seat in winners]
    line = _("{names} won.", names=names) if names else _("Nobody played it to the end.")
    path = (game.season or game.club).get_absolute_url()
    _post(game.club, [CHANNEL], f"result-{game.pk}", title, line, Kind.RESULT, path=path)


def withdraw_game(game: ClubGame) -> None:
    """Whatever was said of it at its last stage."""
    _withdraw(game.club, *(f"{subject}-{game.pk}" for subject in ("open", "late", "result")))


def season_opened(season: Season, organizer: Member) -> None:
    readers = _people(season.club.members.exclude(pk=organizer.pk))
    title = _("Sign up for {season}", season=titles.as_value(season.name))
    line = ngettext(
        "{count} round of {game}. Your table starts by itself.",
        "{count} rounds of {game}. Your tables start by themselves.",
        season.rounds,
        game=RULESETS[season.room.game].title,
    )
    _of_season(season, [*readers, CHANNEL], title, line, deadline=season.deadline)


def round_began(season: Season, tables: int) -> None:
    """Each player hears from their own table."""
    if season.round == season.final_round:
        title = _("The final of {season} has begun", season=titles.as_value(season.name))
    else:
        title = _(
            "Round {number} of {season} has begun",
            number=season.round,
            season=titles.as_value(season.name),
        )
    line = ngettext("{count} table is playing.", "{count} tables are playing.", tables)
    _of_season(season, [CHANNEL], title, line)


def season_over(season: Season, champions: Sequence[Member]) -> None:
    readers = _people(season.club.members.all())
    names: list[Value] = [Typed(member.name) for member in champions]
    line = _("The trophy goes to {names}.", names=names) if names else _("Nobody won the trophy.")
    title = _("{season} is over", season=titles.as_value(season.name))
    _of_season(season, [*readers, CHANNEL], title, line, Kind.RESULT)


def withdraw_season(season: Season) -> None:
    _withdraw(season.club, f"season-{season.pk.hex}")


def made_organizer(member: Member) -> None:
    line = _("You can start seasons, and look after the members and the invite link.")
    _post(member.club, [member.person_id], "role", _("You are now an organizer"), line)


def removed(member: Member) -> None:
    title = _("An organizer removed you from the club")
    line = _("You can finish the games that you are playing.")
    _post(member.club, [member.person_id], "role", title, line, path=reverse("home"))


def moderated(club: Club, title: Phrase, reason: str) -> None:
    line = _("The reason: {reason}", reason=Typed(reason))
    path = reverse("home") if club.closed_at else club.get_absolute_url()
    _post(club, _people(club.members.all()), "moderated", title, line, Kind.MODERATION, path=path)


def withdraw_from(member: Member) -> None:
    theirs = Notice.objects.filter(person=member.person_id, topic=member.club.topic, is_open=True)
    outbox.withdraw(list(theirs.values_list("key", flat=True)))


def _people(members: MemberQuerySet) -> list[int | None]:
    return list(members.active().values_list("person", flat=True))


def _of_season(
    season: Season,
    readers: Iterable[int | None],
    title: Phrase,
    line: Phrase,
    kind: Kind = Kind.LOBBY,
    **more: Any,
) -> None:
    withdraw_season(season)
    subject, path = f"season-{season.pk.hex}", season.get_absolute_url()
    _post(season.club, readers, subject, title, line, kind, path=path, **more)


def _post(
    club: Club,
    readers: Iterable[int | None],
    subject: str,
    title: Phrase,
    line: Phrase,
    kind: Kind = Kind.LOBBY,
    **more: Any,
) -> None:
    if club.closed_at and kind != Kind.MODERATION:
        return
    details: dict[str, Any] = {
        "kind": kind,
        "title": stored(title),
        "line": stored(line),
        "path": club.get_absolute_url(),
        "topic": club.topic,
        "topic_title": club.name,
        "clock_speed": settings.CLOCK_SPEED,
    }
    outbox.post(
        Nudge(key=f"{club.topic}:{subject}:{reader or 'all'}", person_id=reader, **details | more)
        for reader in readers
    )


def _withdraw(club: Club, *subjects: str) -> None:
    about = Q()
    for subject in subjects:
        about |= Q(key__startswith=f"{club.topic}:{subject}:")
    notices = Notice.objects.filter(about, topic=club.topic, is_open=True)
    outbox.withdraw(list(notices.values_list("key", flat=True)))
