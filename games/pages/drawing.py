"""Jinja2, which draws a table's regions about ten times as fast as Django's own templates."""

from datetime import datetime
from functools import cache

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import trans_real
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from games.art import token_address
from games.rulesets.base import Move
from games.rulesets.phrase import Translations
from games.table import codec


def draw(template: str, **context: object) -> Markup:
    environment = _environment(translation.get_language())
    return Markup(environment.get_template(f"{template}.html").render(context))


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
    text = date_format(timezone.localtime(when), "M j, g:i A T")
    return Markup('<time datetime="{}" data-{}>{}</time>').format(when.isoformat(), kind, text)


def _time_of_day(when: datetime) -> str:
    return date_format(timezone.localtime(when), "g:i:s")


def _as_plan(moves: Move | list[Move]) -> str:
    return codec.encode(moves if isinstance(moves, list) else [moves])


@cache
def _environment(language: str | None) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.ASSETS_DIR / "templates" / "regions"),
        autoescape=True,
        auto_reload=settings.DEBUG,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(catalog(language), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(picture=picture, piece=piece, icon=_icon, url=reverse, static=static)
    environment.filters.update(
        bucks="{:,}".format, time=_time, time_of_day=_time_of_day, as_plan=_as_plan
    )
    return environment
