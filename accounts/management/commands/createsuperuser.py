from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "There are no superusers or passwords here. Use `moderator EMAIL`."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(self.help)
