import json
import sys
from typing import Any

from django.core.management.base import BaseCommand

from games.rulesets.rent_party.referee import answer


class Command(BaseCommand):
    help = "Plays each line of standard input as a scenario, and prints its final position."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for line in sys.stdin.buffer:
            self.stdout.write(json.dumps(answer(line)))
            self.stdout.flush()
