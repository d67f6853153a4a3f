"""Every Django template has these, with no `load`."""

from datetime import date, time

from django import template

from accounts import formats, languages

register = template.Library()
register.filter("amount", formats.number)
register.filter("language_title", languages.title)


@register.filter(expects_localtime=True)
def written(moment: date | time | None, parts: str) -> str:
    return formats.written(moment, parts) if moment else ""
