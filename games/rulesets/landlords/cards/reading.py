"""Turns a file of cards into structs, or says which card is wrong and how."""

import re
import tomllib
from collections.abc import Container, Mapping
from importlib.resources.abc import Traversable
from typing import TypeVar

import msgspec

from games.rulesets.landlords.cards.vocabulary import Card, Policy

CardT = TypeVar("CardT", bound=Card)


class MalformedCard(ValueError):
    pass


def read_cards(
    file: Traversable, shape: type[CardT], taken: Container[str] = ()
) -> dict[str, CardT]:
    text = file.read_text(encoding="utf-8")
    cards = {}
    for key, fields in _tables(file.name, text).items():
        where = f"Landlords card [{key}] in {file.name}"
        if key in taken or not re.fullmatch(r"[a-z][a-z0-9_]*", key):
            raise MalformedCard(f"{where}: it needs a key of its own, in a-z, 0-9 and _")
        try:
            cards[key] = msgspec.convert(fields, shape)
        except msgspec.ValidationError as error:
            raise MalformedCard(f"{where}: {error}") from None
    return cards


def the_land_tax(policies: Mapping[str, Policy]) -> str:
    enders = [key for key, policy in policies.items() if policy.ends_game]
    if len(enders) != 1:
        raise MalformedCard(f"Exactly one Landlords policy must end the game, not {enders}")
    return enders[0]


def _tables(name: str, text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        read_so_far = text.splitlines()[: int(line[1]) if line else None]
        headings = [heading for heading in read_so_far if heading.startswith("[")]
        card = headings[-1] if headings else "at the top"
        raise MalformedCard(f"Landlords card {card} in {name}: {error}") from None
