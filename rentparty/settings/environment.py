"""Where settings come from: the environment and `.env`. A blank value is an unset one."""

import os
from pathlib import Path
from typing import NoReturn, TypeVar
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

Number = TypeVar("Number", int, float)

_YES, _NO = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


def refuse(sentence: str) -> NoReturn:
    """The sentence names the setting, and never repeats its value, which may hold a password."""
    raise ImproperlyConfigured(sentence) from None


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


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


try:
    if Path(".env").is_file():
        with Path(".env").open(encoding="utf-8-sig") as _file:
            environ.Env.read_env(_file)
except (OSError, ValueError):
    refuse("The .env file in this folder must be UTF-8 text that this user can read.")
