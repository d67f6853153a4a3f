"""Lets a benchmark read and write a server's database through the models."""

import os
from collections.abc import Mapping

import django


def join(environment: Mapping[str, str]) -> None:
    """Once in a process, and before importing anything that uses the models."""
    wanted = dict(environment)
    os.environ.clear()
    os.environ.update(wanted, DJANGO_SETTINGS_MODULE="rentparty.settings")
    django.setup()
