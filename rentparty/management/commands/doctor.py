from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rentparty import diagnosis, proxy


class Command(BaseCommand):
    help = "Checks the database, keys, broker, proxy, mail, push and Google, and says what to fix."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *, mail_to: str | None, **options: Any) -> None:
        self.problems = 0
        has_database = self._report("Database", diagnosis.database)
        self._report("Broker", diagnosis.broker)
        self._report("Address", diagnosis.address)
        self._report("Sockets", proxy.try_socket)
        self._report("Mail", lambda: diagnosis.mail_server(mail_to))
        self._report("Google", diagnosis.google)
        if has_database:
            self._report("Keys", diagnosis.kept_keys)
            self._report("Push", diagnosis.push)
            self._report("Sweep", diagnosis.background_work)
            self._report("Guards", diagnosis.guards)
        if self.problems:
            raise CommandError(f"Things to fix: {self.problems}.")

    def _report(self, name: str, examine: Callable[[], str]) -> bool:
        try:
            self.stdout.write(f"{self.style.SUCCESS('ok ')}  {name:9}{examine()}")
        except proxy.NotTried as why:
            self.stdout.write(f"{self.style.WARNING('?  ')}  {name:9}{why}")
        except CommandError as problem:
            self.stdout.write(f"{self.style.ERROR('FIX')}  {name:9}{problem}")
            self.problems += 1
            return False
        return True
