from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from rentparty import diagnosis
from rentparty.backups import restoring, writing
from rentparty.claim import DatabaseClaim
from rentparty.settings.environment import text


class Command(BaseCommand):
    help = "Brings a backup back, into either kind of database. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace the games here, after backing them up"
        )

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        diagnosis.database()
        refusal = "A server is using this database. Stop it, and then restore."
        try:
            with (
                restoring.opened(path) as (archive, manifest),
                closing(DatabaseClaim(shared=False, refusal=refusal)),
            ):
                if restoring.holds_games_or_people():
                    self._set_aside(replace)
                restoring.restore(archive, manifest)
        except OSError as error:
            raise CommandError(f"{path} cannot be restored: {error}.") from None
        self.stdout.write(
            f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC."
            " When the server starts, every clock gets back the time since."
        )
        for setting, key in manifest.keys.items():
            if text(setting, key) != key:
                self.stderr.write(
                    f"{setting} is set, and is not the backup's. Unset it to use that."
                )

    def _set_aside(self, replace: bool) -> None:
        if not replace:
            raise CommandError("There are games or people here already. To replace them: --replace")
        path = settings.DATA_DIR / writing.default_name("before-restore")
        writing.write(path)
        self.stdout.write(f"What was here is saved in {path}")
