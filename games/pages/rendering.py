"""Jinja2, which draws a table's regions about ten times as fast as Django's own templates."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import datetime, tzinfo
from functools import cache, lru_cache, partial

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from games.art import token_address
from games.pages.compiler import PlainEnvironment, as_html
from games.rulesets.base import Move
from games.table import codec
from games.translating import catalog


def render(template: str, **values: object) -> Markup:
    return draw_in(translation.get_language(), template, values)


def draw_in(language: str | None, template: str, values: Mapping[str, object]) -> Markup:
    """As `Template.render`, which copies the context three times."""
    found = _template(language, template)
    given = found.new_context({**found.globals, **values}, shared=True)
    return str.__new__(Markup, "".join(found.root_render_func(given)))


class Parts:
    """What has been drawn for one moment of a table, in one language. The next reuses it."""

    def __init__(self, last: "Parts | None" = None) -> None:
        self._drawn: dict[Hashable, Markup] = {}
        self._earlier = last._drawn if last else {}

    def get(self, key: Hashable, make: Callable[[], Markup]) -> Markup:
        html = self._drawn.get(key)
        if html is None:
            html = self._earlier.get(key)
            self._drawn[key] = html = make() if html is None else html
        return html


@cache
def picture(game: str, name: str, classes: str = "") -> Markup:
    """One drawing out of a game's art.svg. The text beside it says what it shows."""
    return _svg(f"{static(f'{game}/art.svg')}#{name}", classes)


@cache
def piece(token: str, classes: str = "") -> Markup:
    return _svg(token_address(token), classes)


@cache
def avatar(token: str, seat: int, size: str = "") -> Markup:
    return piece(token, f"avatar seat-{seat} {size}")


def joined(parts: Iterable[Markup]) -> Markup:
    """As `Markup.join`, with the templates' quicker escaping."""
    return Markup("".join(map(as_html, parts)))


@cache
def _icon(name: str, classes: str = "") -> Markup:
    return _svg(f"{static('art/icons.svg')}#{name}", f"icon {classes}")


def _svg(address: str, classes: str) -> Markup:
    return Markup('<svg class="{}" aria-hidden="true"><use href="{}"/></svg>').format(
        classes, address
    )


def _time(language: str | None, when: datetime, kind: str = "countdown") -> Markup:
    """The browser rewrites it in its own zone, so that one drawing serves every reader."""
    return _time_in(timezone.get_current_timezone(), language, when, kind)


@lru_cache(maxsize=64)
def _time_in(zone: tzinfo, language: str | None, when: datetime, kind: str) -> Markup:
    text = _minute_in_words(zone, language, when.replace(second=0, microsecond=0))
    return Markup(f'<time datetime="{when.isoformat()}" data-{as_html(kind)}>{text}</time>')


@lru_cache(maxsize=1024)
def _minute_in_words(zone: tzinfo, language: str | None, minute: datetime) -> Markup:
    """`date_format` reads the active language, so that is part of the cache's key."""
    return escape(date_format(minute.astimezone(zone), "M j, g:i A T"))


def _time_of_day(when: datetime) -> str:
    return date_format(timezone.localtime(when), "g:i:s")


def _as_plan(moves: Move | list[Move]) -> str:
    return codec.encode(moves if isinstance(moves, list) else [moves])


def _translators(language: str | None) -> dict[str, Callable[..., Markup]]:
    translate, translate_count = catalog(language).gettext, catalog(language).ngettext

    def fill(message: str, values: dict[str, object]) -> Markup:
        return Markup(message % {name: _safe(value) for name, value in values.items()})

    @cache
    def plain(message: str) -> Markup:
        return fill(translate(message), {})

    def gettext(message: str, /, **values: object) -> Markup:
        return fill(translate(message), values) if values else plain(message)

    def ngettext(one: str, many: str, number: int, /, **values: object) -> Markup:
        return fill(translate_count(one, many, number), {"num": number, **values})

    return {"_": gettext, "ngettext": ngettext}


def _safe(value: object) -> object:
    return value if isinstance(value, int | float) else as_html(value)


@cache
def _template(language: str | None, name: str) -> Template:
    return _environment(language).get_template(f"{name}.jinja")


@cache
def _environment(language: str | None) -> Environment:
    environment = PlainEnvironment(
        loader=FileSystemLoader(settings.JINJA_DIRS),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        cache_size=-1,
    )
    environment.globals.update(picture=picture, piece=piece, icon=_icon, url=reverse, static=static)
    environment.globals.update(_translators(language))
    environment.filters.update(
        bucks="{:,}".format,
        time=partial(_time, language),
        time_of_day=_time_of_day,
        as_plan=_as_plan,
    )
    return environment
