"""`manage.py`, and the installed `rentparty` command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    try:
        # Django would hold a wrong setting back, and then show it as a traceback.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings"))
        # A disk that has gone read-only is when a backup is needed most.
        if sys.argv[1:2] != ["backup"]:
            import_module("rentparty.settings.folder").require_writable()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database failed ({reason}). If `serve` has set it up, ask `doctor` why.")
