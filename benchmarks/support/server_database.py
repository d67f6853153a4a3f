"""Lets a benchmark read and write a server's database through the models."""

import os
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path

import django


def join(environment: Mapping[str, str]) -> None:
    """Once in a process, and before importing anything that uses the models."""
    wanted = dict(environment)
    os.environ.clear()
    os.environ.update(wanted, DJANGO_SETTINGS_MODULE="rentparty.settings")
    # Away from a .env, which may name a real database.
    with chdir(Path(wanted["RENTPARTY_DATA"]).parent):
        django.setup()
