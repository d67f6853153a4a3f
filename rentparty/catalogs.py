"""A language's django.po and django.mo: bringing them up to date, and what is wrong with them."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel import Locale
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message
from django.utils import timezone
from django.utils.translation import to_locale

LOCALES = Path(__file__).parent / "locale"
HEADER = """\
# Rent Party in {language}.
#
# This catalog is model-translated, and has not been reviewed by a native speaker.
# To send a correction, change the msgstr, run `python manage.py translate {code}`,
# and send both django.po and django.mo to the project as a pull request. Or just
# open an issue with the sentence and your wording. See docs/languages.md."""

_MARKS = re.compile(r"""%\(\w+\)[sd]|%[sd%]?|\{\w+\}|</?\w[^<>]*>|[{}<>"&]""")
"""A template does not escape its own text, so a stray quote or bracket would break its HTML."""
_OPTIONAL = {"%", "%%", '"', "&"}


def po_file(language: str, folder: Path = LOCALES) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(file: Path) -> Catalog:
    """Raises ValueError or UnknownLocaleError, if its folder is not named after a language."""
    locale = Locale.parse(file.parts[-3])
    if not file.exists():
        code = str(locale).lower().replace("_", "-")
        header = HEADER.format(language=locale.english_name, code=code)
        return Catalog(
            locale,
            project="Rent Party",
            version="0.1",
            header_comment=header,
            fuzzy=False,
            last_translator="A language model",
            language_team="None",
            msgid_bugs_address="docs/languages.md",
            revision_date=timezone.now(),
        )
    with file.open("rb") as source:
        return pofile.read_po(source, locale=locale, abort_invalid=True)


def update(catalog: Catalog, source: Catalog) -> None:
    """A translation whose English has gone stays at the end of the file, to work from."""
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags &= {"fuzzy"}
    catalog.obsolete = {key: old for key, old in catalog.obsolete.items() if any(forms(old.string))}


def write(catalog: Catalog, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as target:
        pofile.write_po(target, catalog, width=0, include_lineno=False)


def compiled(catalog: Catalog) -> bytes:
    """Babel would compile an empty plural as its English, so what is missing is left out."""
    done = Catalog(catalog.locale, fuzzy=False, creation_date=catalog.creation_date)
    done.revision_date = catalog.creation_date
    for message in filter(is_translated, catalog):
        done[message.id] = message
    target = io.BytesIO()
    mofile.write_mo(target, done)
    return target.getvalue()


def is_translated(message: Message) -> bool:
    return bool(message.id) and all(forms(message.string)) and not message.fuzzy


def missing(catalog: Catalog, source: Catalog) -> list[Message]:
    """The source's messages that a reader of this language would get in English."""
    done = {_key(message) for message in catalog if is_translated(message)}
    return [message for message in source if message.id and _key(message) not in done]


def left_over(catalog: Catalog, source: Catalog) -> list[Message]:
    wanted = set(map(_key, source))
    return [message for message in catalog if message.id and _key(message) not in wanted]


def is_compiled(catalog: Catalog, file: Path) -> bool:
    """The header is left out of it, as it names Babel's version."""
    if not file.with_suffix(".mo").exists():
        return False
    stored, fresh = (
        {_key(one): forms(one.string) for one in mofile.read_mo(io.BytesIO(data)) if one.id}
        for data in (file.with_suffix(".mo").read_bytes(), compiled(catalog))
    )
    return stored == fresh


def faults(catalog: Catalog) -> list[str]:
    return [
        f"{forms(message.id)[0]!r}: {fault}"
        for message in catalog
        if message.id and any(forms(message.string))
        for fault in faults_in(message, catalog.num_plurals)
    ]


def faults_in(message: Message, plurals: int) -> Iterator[str]:
    """Whatever would fail a page, or drop a name, an amount or a link from it."""
    english, translated = forms(message.id), forms(message.string)
    if not all(translated) or len(translated) != (plurals if message.pluralizable else 1):
        yield f"it needs {plurals if message.pluralizable else 1} forms, none of them empty"
    marks = [_MARKS.findall(text) for text in english]
    allowed = {mark for found in marks for mark in found}
    for number, text in enumerate(translated):
        used, original = _MARKS.findall(text), marks[min(number, len(marks) - 1)]
        yield from (f"the English has no {mark}" for mark in sorted(set(used) - allowed))
        yield from (f"{mark} is missing" for mark in sorted(set(original) - set(used) - _OPTIONAL))
        if set(used) == set(original) and _counted(used) != _counted(original):
            yield "each tag, %s and %d must be there as often as in the English"


def forms(text: str | Sequence[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _counted(marks: list[str]) -> Counter[str]:
    return Counter(mark for mark in marks if mark in ("%s", "%d") or mark.startswith("<"))


def _key(message: Message) -> tuple[str | bytes | None, ...]:
    return message.context, *forms(message.id)
