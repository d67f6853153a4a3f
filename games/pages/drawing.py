"""Jinja2, which draws a table's regions about ten times as fast as Django's own templates."""

from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import trans_real
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from games.art import token_address
from games.rulesets.base import Move
from games.rulesets.phrase import Translations
from games.table import codec


def draw(template: str, **context: object) -> Markup:
    return draw_in(translation.get_language(), template, context)


def draw_in(language: str | None, template: str, context: dict[str, object]) -> Markup:
    return Markup(_template(language, template).render(context))


@cache
def catalog(language: str | None) -> Translations:
    """Django's own, held directly: looking up the active language costs more than translating."""
    return trans_real.translation(language or settings.LANGUAGE_CODE)


@cache
def picture(sprite: str, name: str, classes: str = "") -> Markup:
    """One drawing out of a sprite in static/art. The text beside it says what it shows."""
    shape = Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>')
    return shape.format(classes, static(f"art/{sprite}.svg"), name)


@cache
def piece(token: str, classes: str = "") -> Markup:
    shape = Markup('<svg class="{}" aria-hidden="true"><use href="{}"/></svg>')
    return shape.format(classes, token_address(token))


def _icon(name: str, classes: str = "") -> Markup:
    return picture("icons", name, f"icon {classes}")


def _time(when: datetime, kind: str = "countdown") -> Markup:
    """The browser rewrites it in its own zone, so that one drawing serves every reader."""
    minute = timezone.localtime(when).replace(second=0, microsecond=0)
    text = _minute_in_words(minute, minute.tzname(), translation.get_language())
    return Markup(f'<time datetime="{when.isoformat()}" data-{escape(kind)}>{text}</time>')


@lru_cache(maxsize=1024)
def _minute_in_words(minute: datetime, zone: str | None, language: str | None) -> Markup:
    """Equal moments can differ in zone and language, so those are part of the cache's key."""
    return escape(date_format(minute, "M j, g:i A T"))


def _time_of_day(when: datetime) -> str:
    return date_format(timezone.localtime(when), "g:i:s")


def _as_plan(moves: Move | list[Move]) -> str:
    return codec.encode(moves if isinstance(moves, list) else [moves])


def _translator(language: str | None) -> Callable[..., Markup]:
    """As Jinja's own `_`, at a third of the cost."""
    translate = cache(catalog(language).gettext)

    def gettext(message: str, /, **values: object) -> Markup:
        return Markup(translate(message) % {name: _safe(value) for name, value in values.items()})

    return gettext


def _safe(value: object) -> object:
    return value if isinstance(value, int | float) else escape(value)


class _FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of maps, which every drawing would flatten again."""
        return {**self.globals, **(d or {})}


@cache
def _template(language: str | None, name: str) -> Template:
    return _environment(language).get_template(f"{name}.html")


@cache
def _environment(language: str | None) -> Environment:
    environment = _FlatEnvironment(
        loader=FileSystemLoader(settings.ASSETS_DIR / "templates" / "regions"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(catalog(language), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(picture=picture, piece=piece, icon=_icon, url=reverse, static=static)
    environment.globals.update(_=_translator(language))
    environment.filters.update(
        bucks="{:,}".format, time=_time, time_of_day=_time_of_day, as_plan=_as_plan
    )
    return environment
