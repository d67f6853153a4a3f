"""Where settings come from: the environment and `.env`. A blank value is an unset one."""

import os
import sys
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn, TypeVar
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

from rentparty.settings import env_file

Number = TypeVar("Number", int, float)

_YES, _NO = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_PREFIX = "RENTPARTY_"

_in_file = env_file.read(Path(".env"))
for _name, _value in _in_file.items():
    # Libraries read their own from there. Under an ASCII locale, it cannot hold every letter.
    with suppress(UnicodeEncodeError):
        os.environ.setdefault(_name, _value)
_known: set[str] = set()


def refuse(sentence: str) -> NoReturn:
    """The sentence names the setting, and never repeats its value, which may hold a password."""
    raise ImproperlyConfigured(sentence) from None


def text(name: str, default: str = "") -> str:
    _known.add(name)
    return os.environ.get(name, _in_file.get(name, "")).strip() or default


def names(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").lower().split()


def flag(name: str, default: bool) -> bool:
    word = text(name, str(default)).lower()
    if word not in _YES + _NO:
        refuse(f"{name} must be on or off.")
    return word in _YES


def number(name: str, default: Number, least: int, most: int) -> Number:
    try:
        value = type(default)(text(name, str(default)).replace(",", ""))
        if least <= value <= most:
            return value
    except ValueError:
        pass
    kind = "whole number" if isinstance(default, int) else "number"
    refuse(f"{name} must be a {kind} from {least} to {most:,}.")


def url(name: str, schemes: tuple[str, ...], example: str, *hostless: str) -> SplitResult | None:
    """`hostless` are further schemes, which need no host."""
    if not (given := text(name)):
        return None
    try:
        parts = urlsplit(given)
        has_host = (parts.hostname or "").encode("idna")
        if parts.port != 0 and (parts.scheme in hostless or (parts.scheme in schemes and has_host)):
            return parts
    except ValueError:
        pass
    advice = ", with any @ : / ? or # in the password percent-encoded" if "@" in given else ""
    refuse(f"{name} must look like {example}{advice}.")


def refuse_unknown_names() -> None:
    """For when every setting has been read. A misspelled one would leave its default in force."""
    for name in sorted({*os.environ, *_in_file} - _known):
        is_ours, is_in_file = name.upper().startswith(_PREFIX), name in _in_file
        if not (is_ours or is_in_file):
            continue
        for spelling in (name.upper(), name.upper().removeprefix(_PREFIX)):
            if meant := get_close_matches(spelling, _known, 1, 0.88):
                refuse(f"{name} is not a setting. Did you mean {meant[0]}?")
        if is_ours:
            sentence = f"{name} is not a setting. docs/settings.md lists them."
            if is_in_file:
                refuse(sentence)
            # Kubernetes, for one, makes up such names for a service that is called rentparty.
            print(sentence, file=sys.stderr)
