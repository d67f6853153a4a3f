from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.management.address import account_for, checked_address
from accounts.models import Person


class Command(BaseCommand):
    help = "Lets an account into the admin, through the ordinary sign-in."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--remove", action="store_true", help="take the right away")

    def handle(self, *args: Any, email: str, remove: bool, **options: Any) -> None:
        address = checked_address(email)
        if remove:
            if not Person.objects.filter(email=address, is_staff=True).update(is_staff=False):
                raise CommandError(f"{address} is not a moderator.")
            self.stdout.write(f"{address} is no longer a moderator.")
        else:
            Person.objects.filter(pk=account_for(address).pk).update(is_staff=True)
            self.stdout.write(f"{address} is a moderator: sign in as usual, then open /admin/.")
