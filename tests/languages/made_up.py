"""A language with no Latin letter, in which any English has escaped translation."""

import re
import string
from functools import cache

from rentparty import catalogs, extraction

CODE = "el"
_GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
_KEPT = re.compile(r"(%\(\w+\)[sd]|%[%sd]|\{\w*\}|<[^>]+>|&\w+;)")

source = cache(extraction.messages)


def garbled(text, change=lambda part: part.translate(_GREEK)):
    parts = _KEPT.split(text)
    return "".join(part if odd % 2 else change(part) for odd, part in enumerate(parts))


def install(folder, code=CODE, wording=garbled):
    file = catalogs.po_file(code, folder)
    catalog = catalogs.read(file)
    for message in filter(lambda message: message.id, source()):
        text = tuple(map(wording, message.id)) if message.pluralizable else wording(message.id)
        catalog.add(message.id, text, context=message.context)
    file.parent.mkdir(parents=True)
    file.with_suffix(".mo").write_bytes(catalogs.compiled(catalog))
    return folder
