from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rentparty import keys
from rentparty.backups import source, writing


class Command(BaseCommand):
    help = "Copies the database and the keys into one private file, while the server runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder to put one in",
        )

    def handle(self, *, path: Path, **options: Any) -> None:
        try:
            if path.is_dir():
                path /= writing.default_name("rentparty")
            with source.readable(scratch=path.parent):
                manifest = writing.write(path)
                self._warn_of_new_keys()
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
        rows = sum(table.count for table in manifest.tables.values())
        self.stdout.write(f"Saved {rows:,} rows and the keys. Keep this file private: {path}")

    def _warn_of_new_keys(self) -> None:
        try:
            keys.require_unchanged()
        except CommandError as problem:
            self.stderr.write(f"Keep your older backups. {problem}")
