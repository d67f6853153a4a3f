"""What a moderator can do to a club. Each act goes in the log, and its members read the reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from clubs.actions import club_settings, news, timers
from clubs.actions.access import NoClub, lock_club
from clubs.models import Club, ClubGame, Season
from games.actions.moderation import Act, Ruling
from games.errors import Illegal
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from notifications import outbox


def rename(ruling: Ruling, club: Club, title: str) -> None:
    headline, detail = _("A moderator renamed your club"), f"{club.name} → {title}"
    with _intervening(ruling, Act.RENAME_CLUB, club, headline, detail) as club:
        _require_change(club.name != title)
        club_settings.set_name(club, title)


def close(ruling: Ruling, club: Club) -> None:
    """Its games play on as ordinary ones, and no new round begins."""
    with _intervening(ruling, Act.CLOSE_CLUB, club, _("A moderator closed your club")) as club:
        _require_change(club.closed_at is None)
        club.closed_at = timezone.now()
        club.save(update_fields=["closed_at"])
        club.games.exclude(deadline=None).update(deadline=None)
        outbox.withdraw_topic(club.topic)


def reopen(ruling: Ruling, club: Club) -> None:
    with _intervening(ruling, Act.REOPEN_CLUB, club, _("A moderator reopened your club")) as club:
        _require_change(club.closed_at is not None)
        club.closed_at = None
        club.save(update_fields=["closed_at"])
        club.seasons.exclude(status=Season.Status.FINISHED).update(wake_at=timezone.now())
        for game in club.games.filter(stage=ClubGame.Stage.PLAYING).select_for_update():
            if game.season:
                timers.start_for_table(game, game.season)
                game.wake_at = timezone.now()
                game.save()


@contextmanager
def _intervening(
    ruling: Ruling, act: Act, club: Club, headline: Phrase, detail: str = ""
) -> Iterator[Club]:
    with transaction.atomic():
        if (locked := lock_club(club.pk)) is None:
            raise NoClub
        yield locked
        locked.interventions.add(ruling.log(act, detail=detail or locked.name))
        news.moderated(locked, headline, ruling.reason)


def _require_change(changes: bool) -> None:
    if not changes:
        raise Illegal(gettext("That has already been done."))
