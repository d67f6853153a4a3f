"""Names for tables that were given none. A host's own name would outlive their account."""

import secrets

from django.utils.translation import gettext_lazy as _

TITLES = (
    _("The Leaky Roof Club"),
    _("The Turnip Street Gang"),
    _("The Late Rent Society"),
    _("The Housewarming"),
    _("The Lost Key League"),
    _("The Garden Party"),
    _("The Open House"),
    _("The Creaky Stair Circle"),
    _("The Night Tram"),
    _("The Chimney Pot Cup"),
    _("The Fixer-Uppers"),
    _("The Noisy Neighbors"),
    _("The Welcome Mat Derby"),
    _("The Harborside Hustle"),
    _("The Spare Room"),
    _("The Block Party"),
    _("The Attic Tycoons"),
    _("The Wishing Well Wager"),
    _("The Doorbell Society"),
    _("The Moving Day"),
)


def any_title() -> str:
    return str(secrets.choice(TITLES))
