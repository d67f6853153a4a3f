"""Finds the text to translate. Django's `makemessages` reads neither Jinja nor TOML."""

import ast
import io
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_python
from django.template import engines
from django.utils.translation.template import templatize
from jinja2.ext import extract_from_ast

from games.rulesets.phrase import ON_THE_BOARD, PRINTED

Call = tuple[int, str, list[Any]]
"""A line, a function's name, and its arguments, with None for any that is not plain text."""

_ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("rentparty", "clubs", "games", "accounts", "notifications")
_FUNCTIONS = {"_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2, "npgettext": 3}
_FUNCTIONS |= {"phrase": 1, "keyed": 1}
"""With how many of their arguments are text."""
_PRINTED_KEYS = ("name", "set", "flavor")
_FOR_STAFF = re.compile(
    r"\badmin\b|/management/|/migrations/|/(declared_outages|faults|mending|uptime|simulation)\.py"
)
"""What only moderators and hosts read stays in English."""
_GLUE = re.compile(r"\{\w+\}( \{\w+\})*")
_COMMENT = re.compile(r"Translators: (.*?)\s*(?:#\}|$)")


def messages() -> Catalog:
    catalog = Catalog(project="Rent Party", copyright_holder="", header_comment="", fuzzy=False)
    for file, calls in _sources():
        path = file.relative_to(_ROOT).as_posix()
        if _FOR_STAFF.search(path):
            continue
        lines = file.read_text("utf-8").split("\n")
        for line, function, arguments in sorted(calls, key=lambda call: call[0]):
            texts = arguments[: _FUNCTIONS[function]]
            if texts and all(isinstance(text, str) for text in texts):
                context = texts.pop(0) if "pgettext" in function else None
                key = tuple(texts) if len(texts) > 1 else texts[0]
                # A comment is on the line of its message, or on the one before.
                near = lines[max(line - 2, 0) : line]
                comments = [comment for text in near for comment in _COMMENT.findall(text)]
                if not _GLUE.fullmatch(texts[0]):
                    message = catalog.add(
                        key, locations=[(path, line)], auto_comments=comments, context=context
                    )
                    # Babel's guess takes the "% o" of "{percent}% of" for a placeholder.
                    message.flags.clear()
    return catalog


def _sources() -> Iterator[tuple[Path, Iterator[Call]]]:
    for package in _PACKAGES:
        for file in sorted((_ROOT / package).rglob("*.py")):
            yield file, _in_python(file.read_text("utf-8"))
        for file in sorted((_ROOT / package).rglob("*.toml")):
            yield file, _in_data(tomllib.loads(file.read_text("utf-8")))
    for folder in (*engines["django"].dirs, _ROOT / "clubs" / "templates"):
        for file in sorted(Path(folder).rglob("*.*")):
            read = _in_jinja if file.suffix == ".jinja" else _in_template
            yield file, read(file.read_text("utf-8"))


def _in_python(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            function = node.func.id.removesuffix("_lazy")
            if function in _FUNCTIONS:
                texts = [it.value if isinstance(it, ast.Constant) else None for it in node.args]
                yield node.lineno, function, texts


def _in_jinja(source: str) -> Iterator[Call]:
    tree = jinja2.Environment(extensions=["jinja2.ext.i18n"]).parse(source)
    for line, function, texts in extract_from_ast(tree):
        yield line, function, _listed(texts)


def _in_template(source: str) -> Iterator[Call]:
    # Django blanks out all but the calls. Without its indents, Python's tokenizer takes the rest.
    code = "\n".join(line.strip() for line in templatize(source).split("\n"))
    calls = extract_python(io.BytesIO(code.encode()), dict.fromkeys(_FUNCTIONS), [], {})
    for line, function, texts, _comments in calls:
        yield line, str(function), _listed(texts)


def _in_data(data: object) -> Iterator[Call]:
    if isinstance(data, dict):
        yield from ((0, "pgettext", [PRINTED, data[key]]) for key in _PRINTED_KEYS if key in data)
        if "set" in data or data.get("kind") in ("start", "jail"):
            yield 0, "pgettext", [ON_THE_BOARD, data["name"]]
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _in_data(item)


def _listed(texts: object) -> list[Any]:
    return list(texts) if isinstance(texts, tuple) else [texts]
