import re
from argparse import ArgumentParser
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from accounts.errors import UserError
from games.actions import declared_outages

EXAMPLES = "2027-01-31 14:00, 2027-01-31T14:00:00+01:00 or now"
# The shell splits an unquoted time in two, so the words are joined and split before each date.
BEFORE_A_TIME = re.compile(r"\s+(?=\d{4}-|now\b)", re.IGNORECASE)


class Command(BaseCommand):
    help = (
        "Declares a past outage for all tables: gives its time back, takes back its strikes, and "
        "puts back the seats that they cost. It is safe to repeat."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("start", help=f"such as {EXAMPLES}; with no offset, in UTC")
        parser.add_argument("end", nargs="+", help="in the same form")
        parser.add_argument("--dry-run", action="store_true", help="only say what it would do")

    def handle(self, *, start: str, end: list[str], dry_run: bool, **options: Any) -> None:
        typed = BEFORE_A_TIME.split(" ".join([start, *end]).strip())
        times = [_parse(text) for text in typed]
        if len(times) != 2:
            raise CommandError(f"Give one start and one end, such as {EXAMPLES}.")
        if any(map(timezone.is_naive, times)):
            zone = timezone.get_current_timezone_name()
            self.stdout.write(f"A time with no offset is taken to be in {zone}.")
        try:
            span = declared_outages.checked(
                *(timezone.make_aware(at) if timezone.is_naive(at) else at for at in times)
            )
        except UserError as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(f"{declared_outages.describe(span)}.")
        report = declared_outages.preview(span) if dry_run else declared_outages.declare(span)
        for table in [*report.tables, *report.failed]:
            self.stdout.write("\n  ".join([table.name, *table.lines]))
        self.stdout.write("\n".join(report.summary()))
        if report.failed:
            raise CommandError(f"Tables that failed: {len(report.failed)}. Run it again to retry.")
        self.stdout.write("That was a dry run: nothing has changed." if dry_run else "Done.")


def _parse(text: str) -> datetime:
    typed = re.sub(r"\s*(UTC|GMT)$", "Z", " ".join(text.upper().split()))
    if typed == "NOW":
        return timezone.now()
    with suppress(ValueError):
        # A date alone would be read as midnight, which is seldom what is meant by an end.
        if ("T" in typed or " " in typed) and (parsed := parse_datetime(typed)):
            return parsed
    raise CommandError(f"{text!r} is not a date and time. Write it as {EXAMPLES}.")
