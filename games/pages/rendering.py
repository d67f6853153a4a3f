"""Jinja2, which renders a table's regions about ten times as fast as Django's own templates."""

from collections.abc import Callable, Hashable
from datetime import datetime, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple, Self

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.text import capfirst
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from accounts import formats, refusals
from games.art import token_address
from games.rulesets.base import Move
from games.table import codec
from games.translating import catalog


class Locale(NamedTuple):
    """All that a template's output depends on, besides its values."""

    language: str | None
    zone: tzinfo

    @classmethod
    def active(cls) -> Self:
        return cls(translation.get_language(), timezone.get_current_timezone())


def render(template: str, /, **values: object) -> Markup:
    return Markup(_template(translation.get_language(), template).render(values))


@lru_cache(maxsize=2048, typed=True)
def cached_part(locale: Locale, template: str, /, **values: Hashable) -> Markup:
    """Calls the template's macro `part`, once for the same values. `locale` is the active one."""
    return part_macro(locale.language, template)(**values)


@cache
def part_macro(language: str | None, template: str) -> Callable[..., Markup]:
    """Calling a macro costs far less than rendering a template, which sets up a whole context."""
    macro: Callable[..., Markup] = vars(_template(language, template).module)["part"]
    return macro


@cache
def picture(game: str, name: str, classes: str = "") -> Markup:
    """One drawing out of a game's art.svg. The text beside it says what it shows."""
    return _svg(f"{static(f'{game}/art.svg')}#{name}", classes)


@cache
def piece(token: str, classes: str = "") -> Markup:
    return _svg(token_address(token), classes)


def avatar(token: str, seat: int, size: str = "") -> Markup:
    return piece(token, f"avatar seat-{seat} {size}")


@cache
def _icon(name: str, classes: str = "") -> Markup:
    return _svg(f"{static('art/icons.svg')}#{name}", f"icon {classes}")


def _svg(address: str, classes: str) -> Markup:
    shape = Markup('<svg class="{}" aria-hidden="true"><use href="{}"/></svg>')
    return shape.format(classes, address)


def _time(when: datetime, kind: str = "countdown") -> Markup:
    """The browser rewrites it in its own zone, so that one rendering serves every reader."""
    text = _minute_in_words(Locale.active(), when.replace(second=0, microsecond=0))
    return Markup('<time datetime="%s" data-%s>%s</time>') % (when.isoformat(), kind, text)


@lru_cache(maxsize=1024)
def _minute_in_words(locale: Locale, minute: datetime) -> str:
    return formats.written(minute.astimezone(locale.zone), "day time zone")


def _time_of_day(when: datetime) -> str:
    return date_format(
        timezone.localtime(when), "g:i:s" if translation.get_language() == "en" else "H:i:s"
    )


def _as_plan(moves: Move | list[Move]) -> str:
    return codec.encode(moves if isinstance(moves, list) else [moves])


@cache
def _template(language: str | None, name: str) -> Template:
    return _environment(language).get_template(f"{name}.jinja")


@cache
def _environment(language: str | None) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.JINJA_DIRS),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        cache_size=-1,
    )
    environment.install_gettext_translations(catalog(language), newstyle=True)  # type: ignore[attr-defined]
    # Jinja copies its globals for every rendering, so only those that templates use are kept.
    stock = environment.globals
    environment.globals = {name: stock[name] for name in ("range", "namespace", "ngettext")}
    environment.globals["_"] = stock["gettext"]
    environment.globals.update(picture=picture, piece=piece, icon=_icon, url=reverse, static=static)
    environment.globals["pgettext"] = stock["pgettext"]
    environment.globals["refusals"] = refusals
    environment.filters.update(
        bucks=catalog(language).number,
        time=_time,
        time_of_day=_time_of_day,
        as_plan=_as_plan,
        first_upper=capfirst,
    )
    return environment
