from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts import tokens
from accounts.management.address import account_for


class Command(BaseCommand):
    help = "Prints a new API token for an account, creating the account if need be."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        self.stdout.write(tokens.issue(account_for(email), "Command line"))
