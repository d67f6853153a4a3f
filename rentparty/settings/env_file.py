"""Reads `.env`. No message repeats a line, since any line may hold a password."""

import io
import logging
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values


def read(path: Path) -> dict[str, str]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n") if path.is_file() else []
    except (OSError, ValueError):
        raise ImproperlyConfigured(
            "The .env file in this folder must be UTF-8 text that this user can read."
        ) from None
    # Given a whole file, dotenv would only warn of a line that it cannot read, and skip it.
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    values = {}
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        parsed = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None or not re.fullmatch(r"[\w.-]+", name) or re.search(r"[\0-\x1f]", value):
            raise ImproperlyConfigured(
                f"Line {number} of .env must look like NAME=value. Put single quotes around"
                " a value that holds double quotes or backslashes."
            )
        values[name] = value
    return values
