"""Takes a deleted person's names out of titles, moderators' reasons and notes that remain."""

import re
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.names import run_on
from games.actions import broadcast
from games.models import Intervention, Message, Report, Seat, Table
from games.models.table import TITLE_LIMIT
from games.titles import TITLES, any_title
from notifications import outbox
from notifications.models import Notice


def erase(person: Person) -> None:
    """Runs while they still have their seats. It looks only where they have been."""
    names = [person.name, *person.former_names]
    tables = _tables_around(person)
    others = Seat.objects.filter(table__in=tables).values("person")
    log, rulings = Intervention._base_manager, Message.objects.filter(kind=Message.Kind.MODERATOR)
    with translation.override(settings.DEFAULT_LANGUAGE):
        _retitle(person, names, tables)
        # Elsewhere the case must match, or a player called Will would spoil every "will".
        rewrite(log.filter(Q(person=person) | Q(report__accused=person)), "reason", names, re.I)
        told = rewrite(rulings.filter(seat__in=person.seats.all()), "text", names, re.I)
        told += rewrite(rulings.filter(table__in=tables), "text", names)
        for rows, field in (
            (log.filter(Q(table__in=tables) | Q(person__in=others)), "reason"),
            (log.filter(table__in=tables), "detail"),
            (Report.objects.filter(table__in=tables), "note"),
            (Report.objects.filter(table__in=tables), "quoted"),
            (Table.objects.filter(pk__in=tables), "pause_note"),
            (Person.objects.filter(pk__in=others), "barred_reason"),
        ):
            rewrite(rows, field, names)
        rulings_sent = Notice.objects.filter(person__in=others, kind=outbox.Kind.MODERATION)
        gone = _("[a former player]")
        outbox.rewrite(rulings_sent, lambda topic, text: without(names, text, gone, 0), ["line"])
    for table_id in set(rulings.filter(pk__in=told).values_list("table", flat=True)):
        broadcast.chat_changed(table_id)


def _tables_around(person: Person) -> set[UUID]:
    """Where they sit or spoke, what they opened, and the rematches, which copy a title."""
    found = {
        *person.seats.values_list("table", flat=True),
        *person.former_seats.values_list("table", flat=True),
        *person.chat_messages.order_by().values_list("table", flat=True).distinct(),
        *Table.objects.filter(opened_by=person).values_list("pk", flat=True),
    }
    last = found
    while last:
        played_again = Table.objects.filter(pk__in=last, rematch__isnull=False)
        last = set(played_again.values_list("rematch", flat=True)) - found
        found = found | last
    return found


def _retitle(person: Person, names: list[str], tables: set[UUID]) -> None:
    numbers = dict(person.seats.values_list("table", "number"))
    typed = Table.objects.filter(pk__in=tables).exclude(title__in=[one.template for one in TITLES])
    rows = list(typed.values_list("pk", "title", Coalesce("opened_by", "host")))
    their_titles = {title for _pk, title, opened_by in rows if opened_by == person.pk}
    changed = {}
    for pk, title, _opened_by in rows:
        replacement = Seat(number=numbers[pk]).name if pk in numbers else _("Former player")
        new = without(names, title, replacement, re.I)
        rest = new.replace(replacement, "").casefold()
        is_run_together = title in their_titles and any(name.casefold() in rest for name in names)
        if is_run_together or len(new) > TITLE_LIMIT:
            new = any_title()
        if new != title:
            changed[pk] = (title, new)
            broadcast.table_changed(pk)
    retitled = [Table(pk=pk, title=new) for pk, (_old, new) in changed.items()]
    Table.objects.bulk_update(retitled, ["title"], batch_size=100)
    for title in {old for old, _new in changed.values()}:
        outbox.rename(title, {str(pk): new for pk, (old, new) in changed.items() if old == title})


def rewrite(rows: QuerySet[Any], field: str, names: list[str], flags: int = 0) -> list[Any]:
    """Gives the keys of the rows that it changed."""
    changed = [
        rows.model(pk=pk, **{field: new})
        for pk, text in rows.exclude(**{field: ""}).values_list("pk", field)
        if (new := without(names, text, _("[a former player]"), flags)) != text
    ]
    rows.model._base_manager.bulk_update(changed, [field], batch_size=100)
    return [row.pk for row in changed]


def without(names: Iterable[str], text: str, replacement: str, flags: int) -> str:
    """Whole words only, in the scripts that have capitals. Some of the others have no spaces."""

    def replace(found: re.Match[str]) -> str:
        start, end = found.span()
        is_inside_a_word = run_on(text[max(start - 1, 0) : start], text[start]) or run_on(
            text[end - 1], text[end : end + 1]
        )
        return found[0] if is_inside_a_word else replacement

    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), replace, text, flags=flags)
