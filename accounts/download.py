"""Writes a person's data as JSON, a piece at a time, so that memory does not grow with it."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet

Row = TypeVar("Row")

ROWS_AT_ONCE = 200
CHUNK_BYTES = 128 * 1024
_encode = msgspec.json.Encoder(enc_hook=str).encode


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[list[Row]]:
    """Unlike `iterator()`, it keeps no cursor open while a slow reader catches up."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_AT_ONCE):
        yield list(rows.filter(pk__in=keys[start : start + ROWS_AT_ONCE]))


def each(rows: QuerySet[Any, Row]) -> Iterator[Row]:
    for batch in in_batches(rows):
        yield from batch


def as_json(data: dict[str, Any]) -> Iterator[bytes]:
    """An iterator in it becomes a list with an item on each line, and is read only when reached."""
    chunk = bytearray()
    for piece in _pieces(data, b"\n"):
        chunk += piece
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk + b"\n")


def _pieces(data: dict[str, Any], new_line: bytes) -> Iterator[bytes]:
    key_line, item_line = new_line + b"  ", new_line + b"    "
    yield b"{"
    for place, (key, value) in enumerate(data.items()):
        yield b"%b%b%b: " % (b"," if place else b"", key_line, _encode(key))
        if isinstance(value, dict):
            yield from _pieces(value, key_line)
        elif isinstance(value, Iterator):
            lead = b"["
            for item in value:
                if isinstance(item, dict):
                    yield lead + item_line
                    yield from _pieces(item, item_line)
                else:
                    yield lead + item_line + _encode(item)
                lead = b","
            yield b"[]" if lead == b"[" else key_line + b"]"
        else:
            yield _encode(value)
    yield new_line + b"}"
