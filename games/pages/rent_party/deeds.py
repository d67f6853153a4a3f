"""Deeds: one as a card, a player's as a list, and the whole board in words."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from markupsafe import Markup

from accounts import formats
from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.market.lots import note_on_deed
from games.pages.rent_party.spaces import TILES, condition, standing_on
from games.pages.rent_party.undo import undo_form
from games.rulesets.base import Move
from games.rulesets.rent_party import board, building, moves, worth
from games.rulesets.rent_party.board import DEEDS, HOTEL, SPACES
from games.rulesets.rent_party.mortgages import why_not_unmortgage
from games.rulesets.rent_party.view import View


@dataclass(frozen=True)
class Action:
    move: Move
    verb: str
    change: int
    """In the player's cash."""
    sentence: str
    needs_warning: bool = False


def actions(context: RenderContext, at: int) -> list[Action]:
    """The legal moves on one deed, each with its consequence."""
    game: View = context.view.game
    deed, found = SPACES[at], []

    def add(move: Move, verb: str, change: int, sentence: str, warn: bool = False) -> None:
        sentence %= {"deed": TILES[at].name, "amount": formats.number(abs(change))}
        found.append(Action(move, verb, change, sentence, warn))

    for move in context.moves:
        match move:
            case moves.Build(space) if space == at:
                if game.houses[at] == HOTEL - 1:
                    sentence = _("Build a hotel on %(deed)s for %(amount)s")
                else:
                    sentence = _("Build a house on %(deed)s for %(amount)s")
                add(move, _("Build"), -deed.house, sentence)
            case moves.Sell(space) if space == at:
                sale = building.sale(game, at)
                if game.houses[at] == HOTEL:
                    sentence = _("Sell the hotel on %(deed)s for %(amount)s")
                else:
                    sentence = _("Sell a house on %(deed)s for %(amount)s")
                add(move, _("Sell"), sale.refund, sentence, sale.shortage)
            case moves.Mortgage(space) if space == at:
                add(
                    move,
                    pgettext("verb", "Mortgage"),
                    deed.mortgage,
                    _("Mortgage %(deed)s for %(amount)s"),
                )
            case moves.Unmortgage(space) if space == at:
                sentence = _("Repay %(amount)s to lift the mortgage on %(deed)s")
                add(move, _("Repay"), -deed.lift_cost, sentence)
    return found


def deed_card(context: RenderContext, at: int, *, brief: bool = False) -> Markup:
    game: View = context.view.game
    return context.cached_part(
        "rent_party/deed",
        tile=TILES[at],
        charged=worth.rent(game, at),
        brief=brief,
        rent_rows=rent_rows,
    )


def rent_rows(at: int, *, brief: bool = False) -> list[tuple[str, int]]:
    deed = SPACES[at]
    if deed.kind == "station":
        return [
            (ngettext("%d station", "%d stations", count) % count, rent)
            for count, rent in enumerate(board.STATION_RENTS, 1)
        ]
    if deed.kind == "utility":
        return list(zip((_("One utility"), _("Both")), board.UTILITY_FACTORS, strict=True))
    bare, *built, hotel = deed.rents
    houses = [
        (ngettext("%d house", "%d houses", count) % count, rent)
        for count, rent in enumerate(built, 1)
    ]
    return [
        (_("Rent"), bare),
        (_("Whole set"), 2 * bare),
        *(houses[::2] if brief else houses),
        (_("Hotel"), hotel),
    ]


def space_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    at = context.number("at", range(board.SIZE))
    if at is None:
        return NOTHING
    values = {"game": game, "tile": TILES[at], "visitors": standing_on(game).get(at, [])}
    if at not in DEEDS:
        return context.render("rent_party/sheets/place", board=board, **values)
    me, hindrance = context.view.viewer, None
    if me is not None and game.owners[at] == me and not game.winners:
        if game.mortgaged[at]:
            hindrance = why_not_unmortgage(game, me, at, game.reserved)
        elif SPACES[at].house and game.houses[at] < HOTEL:
            hindrance = building.why_not_build(game, me, at, game.reserved)
    return context.render(
        "rent_party/sheets/deed",
        card=deed_card(context, at),
        condition=condition(game, at),
        actions=actions(context, at),
        hindrance=hindrance,
        market_note=note_on_deed(game, at),
        undo=_undo(context, game.owners[at]),
        neighbors=[TILES[street] for street in board.SET_OF[at] if street != at],
        **values,
    )


def _undo(context: RenderContext, owner: int | None) -> Markup:
    is_mine = owner is not None and owner == context.view.viewer and not context.view.winners
    return undo_form(context, "sheet-foot") if is_mine else NOTHING


def by_group(deeds: list[int]) -> list[list[int]]:
    """Color sets in board order, then stations, then utilities."""
    ordered = sorted(deeds, key=lambda at: (SPACES[at].kind != "street", SPACES[at].kind))
    return [list(group) for _color, group in groupby(ordered, lambda at: TILES[at].color)]


def holdings_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    seat = context.number("seat", range(len(context.seats)))
    if seat is None:
        return NOTHING
    deeds = worth.deeds_of(game, seat)
    return context.render(
        "rent_party/sheets/holdings",
        game=game,
        seat=seat,
        tiles=TILES,
        groups=by_group(deeds),
        set_of=board.SET_OF,
        conditions={at: condition(game, at) for at in deeds},
        actions={at: actions(context, at) for at in deeds},
        net_worth=None if seat == context.table.ruleset.uncounted(game) else game.net_worth[seat],
        owed=worth.owed(game, seat),
        passes=len(worth.passes_of(game, seat)),
        undo=_undo(context, seat) if deeds else NOTHING,
    )


def board_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    return context.render(
        "rent_party/sheets/board",
        game=game,
        tiles=TILES,
        crowds=standing_on(game),
        conditions={at: condition(game, at) for at in DEEDS if game.owners[at] is not None},
    )


def shortage_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    at = context.number("at", DEEDS)
    if at is None or moves.Sell(at) not in context.moves:
        return NOTHING
    sale = building.sale(game, at)
    if not sale.shortage:
        return NOTHING
    left = {
        TILES[street]: sale.houses.get(street, game.houses[street]) for street in board.SET_OF[at]
    }
    return context.render(
        "rent_party/sheets/shortage", game=game, move=moves.Sell(at), sale=sale, left=left
    )
