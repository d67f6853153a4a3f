"""The moderators' screens. They show no secret, and write only through `actions.moderation`."""

from games.admin import log, messages, people, reports, tables  # noqa: F401  They register.
from games.admin.site import site

__all__ = ["site"]
