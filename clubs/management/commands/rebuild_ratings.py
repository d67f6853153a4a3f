from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from tqdm import tqdm

from clubs.actions import records, standings
from clubs.actions.access import lock_club
from clubs.models import Club


class Command(BaseCommand):
    help = "Works out every club's ratings and standings again, from its results."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        ids, games = list(Club.objects.values_list("pk", flat=True)), 0
        for club_id in tqdm(ids, unit="club", disable=None, leave=False):
            with transaction.atomic():
                if club := lock_club(club_id):
                    games += records.rebuild(club)
                    for season in club.seasons.all():
                        standings.update(season)
        self.stdout.write(f"Rebuilt the ratings of {len(ids)} clubs from {games} games.")
