import re
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import to_locale

from rentparty import extraction

LOCALES = Path(extraction.__file__).parent / "locale"
_PLACEHOLDER = re.compile(r"%\(\w+\)\w|%%?|\{\w+\}|[{}]")


class Command(BaseCommand):
    help = "Brings a language's django.po up to date with the source, and compiles it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", help="such as de or pt-br")
        parser.add_argument("--into", type=Path, default=LOCALES, help="the folder of locales")

    def handle(self, *args: Any, language: str, into: Path, **options: Any) -> None:
        name = to_locale(language.replace("_", "-"))
        try:
            catalog = Catalog(Locale.parse(name), project="Rent Party", fuzzy=False)
        except (ValueError, UnknownLocaleError):
            raise CommandError(f"{language!r} is not a language code, like de or pt-br.") from None
        file = into / name / "LC_MESSAGES" / "django.po"
        if file.exists():
            with file.open("rb") as source:
                catalog = pofile.read_po(source, locale=name, abort_invalid=True)
        catalog.update(extraction.messages(), no_fuzzy_matching=True)
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as target:
            pofile.write_po(target, catalog, width=100, include_lineno=False)

        translated = [message for message in catalog if message.id and _joined(message.string)]
        faults = [
            f"{message.id!r} has no {stray}" for message in translated for stray in _strays(message)
        ]
        if faults:
            raise CommandError("\n".join([f"{file} was not compiled.", *faults]))
        with file.with_suffix(".mo").open("wb") as target:
            mofile.write_mo(target, catalog)
        self.stdout.write(f"{file}: {len(translated):,} of {len(catalog):,} translated.")


def _strays(message: Message) -> set[str]:
    """Placeholders that only the translation has, any of which would fail the page."""
    known, used = (_PLACEHOLDER.findall(_joined(it)) for it in (message.id, message.string))
    return set(used) - set(known)


def _joined(forms: str | Sequence[str] | None) -> str:
    return "".join(forms or "")
