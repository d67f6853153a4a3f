"""The way back from a slip on a deed, shown wherever one can be made."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rent_party.spaces import TILES
from games.rulesets.rent_party.view import View

_LABELS = {
    "build": _("Undo building on %(deed)s"),
    "sell": _("Undo selling on %(deed)s"),
    "mortgage": _("Undo mortgaging %(deed)s"),
    "unmortgage": _("Undo lifting the mortgage on %(deed)s"),
}


def undo_form(context: RenderContext, classes: str = "") -> Markup:
    """With nothing to undo it is switched off, so that no button moves when it is needed."""
    game: View = context.view.game
    move, label = context.can("undo"), gettext("Undo")
    if move:
        step = game.undoable[-1]
        label = _LABELS[step.move] % {"deed": TILES[step.space].name}
    return context.render("rent_party/undo", move=move, label=label, classes=classes)
