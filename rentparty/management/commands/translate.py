from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from babel import UnknownLocaleError
from django.core.management.base import BaseCommand, CommandError

from rentparty import catalogs, extraction


class Command(BaseCommand):
    help = "Brings each language's django.po up to date with the source, and compiles it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("languages", nargs="*", help="such as de or pt-br; by default, all")
        parser.add_argument(
            "--into", type=Path, default=catalogs.LOCALES, help="the folder of locales"
        )

    def handle(self, *args: Any, languages: list[str], into: Path, **options: Any) -> None:
        files = [catalogs.po_file(code.replace("_", "-"), into) for code in languages]
        source, refusals = extraction.messages(), []
        for file in files or sorted(into.glob("*/LC_MESSAGES/django.po")):
            try:
                catalog = catalogs.read(file)
            except (ValueError, UnknownLocaleError):
                code = file.parts[-3]
                raise CommandError(f"{code!r} is not a language code, like de or pt-br.") from None
            catalogs.update(catalog, source)
            catalogs.write(catalog, file)
            if faults := catalogs.faults(catalog):
                refusals += [f"{file} was not compiled.", *faults]
                continue
            file.with_suffix(".mo").write_bytes(catalogs.compiled(catalog))
            done = sum(map(catalogs.is_translated, catalog))
            self.stdout.write(f"{file}: {done:,} of {len(catalog):,} translated.")
        if refusals:
            raise CommandError("\n".join(refusals))
