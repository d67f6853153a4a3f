from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.actions import rebuild
from games.models import Table


class Command(BaseCommand):
    help = "Rebuilds every table from its events, and fails if a snapshot differs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help="replace a wrong snapshot with the log's"
        )

    def handle(self, *, repair: bool, **options: Any) -> None:
        tables = Table.objects.filter(started_at__isnull=False)
        total, wrong = tables.count(), 0
        for table in tqdm(tables.iterator(), total=total, unit="table", disable=None, leave=False):
            problem = _problem(table)
            if problem and repair:
                try:
                    rebuild.repair(table.pk)
                except Exception as error:
                    problem = f"it cannot be repaired: {error!r}"
                else:
                    self.stdout.write(f"Table {table.code} ({table.pk}) was rebuilt from its log.")
                    continue
            if problem:
                wrong += 1
                self.stderr.write(f"Table {table.code} ({table.pk}): {problem}")
        if wrong:
            raise CommandError(f"{wrong} of {total} tables do not match their events.")
        self.stdout.write(f"{total} tables match their events.")


def _problem(table: Table) -> str | None:
    try:
        return None if rebuild.matches_log(table) else "the snapshot differs from the log"
    except Exception as error:
        return f"it cannot be read: {error!r}"
