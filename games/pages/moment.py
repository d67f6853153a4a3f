"""A started table as it stands, read once and then drawn for any number of viewers."""

from collections import UserList
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
from django.utils.functional import cached_property
from django.utils.translation import get_language
from markupsafe import Markup

from games.actions import presence
from games.actions.admission import Admission
from games.models import Seat, Table
from games.pages import since
from games.pages.drawing import Parts
from games.pages.recent import Recent
from games.pages.registry import GAME_PAGES
from games.pages.scene import NOTHING, Scene, Visit
from games.pages.sheets import SHEETS
from games.pages.shell import REGIONS, dock
from games.rulesets.base import Move
from games.table import hand_off, play
from games.table.desk import Desk
from games.table.view import view

_NO_VISIT = Visit()


class _Moves(UserList[Move]):
    """Listed when first looked at: most viewers are only waiting."""

    def __init__(self, find: Callable[[], list[Move]]) -> None:
        self._find = find

    @cached_property
    def data(self) -> list[Move]:  # type: ignore[override]
        return self._find()

    def __iter__(self) -> Iterator[Move]:
        return iter(self.data)


class _Public(NamedTuple):
    scene: Scene
    regions: dict[str, Markup]


class Moment:
    """It alone holds the state. Whatever it hands to a region has been through the filter."""

    def __init__(
        self,
        table: Table,
        seats: Sequence[Seat],
        last: "Moment | None" = None,
        desk: Desk | None = None,
    ) -> None:
        """What the `last` moment read, and the `desk` that a move left, are not read again."""
        self.table, self.seats = table, seats
        self.game = GAME_PAGES[table.game]
        self._desk = desk or table.open_desk(seats)
        self._recent: Recent = Recent(table, self._desk.entries, last._recent if last else None)
        self._away: set[int] = set()
        if table.is_live and table.is_running and not table.is_local:
            self._away = set(self._desk.voters) - presence.connected(table.pk, seats)
        self._public: dict[str | None, _Public] = {}
        self._last_public: dict[str | None, _Public] = last._public if last else {}

    def regions(
        self, viewer: int | None, visit: Visit, language: str | None = None
    ) -> dict[str, Markup]:
        """In the active language, which a caller who knows it can save looking up."""
        public, regions = self._in_language(language)
        scene = self._scene(viewer, visit, public.language, public.parts, public.seat_names)
        name = visit.query.get("sheet", "") if visit.query else ""
        sheet = self.game.sheets.get(name) or SHEETS.get(name)
        return {
            **regions,
            **self._draw(scene, public=False),
            **({} if (card := since.card(scene)) is None else {"since": card}),
            "sheet": sheet(scene) if sheet else NOTHING,
        }

    def ticket_regions(self, admission: Admission, visit: Visit) -> dict[str, Markup]:
        """The public's table, with one seat's decision in the dock."""
        public, regions = self._in_language()
        shown = msgspec.structs.replace(public.view, viewer=admission.duty.seat)
        binding = self.table.ruleset.binding_offers(self._desk.game)
        scene = replace(
            public,
            seats=[seat.without_secrets(binding) for seat in self.seats],
            view=shown,
            moves=admission.moves(self._desk),
            visit=visit,
        )
        name = visit.query.get("sheet", "")
        sheet = self.game.sheets[name](scene) if name in self.game.public_sheets else NOTHING
        return {**regions, "dock": dock(scene), "sheet": sheet}

    def public_regions(self) -> dict[str, Markup]:
        return self._in_language().regions

    def news(self, viewer: int | None, after: int, language: str | None = None) -> list[str]:
        """What to read out to someone who last saw that move."""
        public = self._in_language(language).scene
        news = [told.text for told in public.story if told.number > after][::-1]
        if news and viewer is not None and viewer in public.view.asks:
            news.append(public.say(self.table.ruleset.prompt(public.view.game, viewer)))
        return news

    def _in_language(self, language: str | None = None) -> _Public:
        language = language or get_language()
        if language not in self._public:
            last = self._last_public[language].scene if language in self._last_public else None
            scene = self._scene(None, _NO_VISIT, language, Parts(last.parts if last else None))
            if last and last.seat_names == scene.seat_names:
                scene.told = {told.number: told for told in last.story}
            self._public[language] = _Public(scene, self._draw(scene, public=True))
        return self._public[language]

    def _draw(self, scene: Scene, *, public: bool) -> dict[str, Markup]:
        regions = (*REGIONS, *self.game.regions)
        return {region.name: region.draw(scene) for region in regions if region.public == public}

    def _scene(
        self,
        viewer: int | None,
        visit: Visit,
        language: str | None,
        parts: Parts,
        names: Sequence[str] = (),
    ) -> Scene:
        """It holds no reference to this moment, or each would keep all the earlier ones alive."""
        return Scene(
            table=self.table,
            seats=self.seats,
            view=view(self._desk, viewer),
            moves=_Moves(partial(_legal, self.table, self._desk, viewer)),
            away=self._away,
            read_recent=partial(self._recent.seen_by, viewer),
            visit=visit,
            language=language,
            parts=parts,
            seat_names=names,
        )


def _legal(table: Table, desk: Desk, viewer: int | None) -> list[Move]:
    if viewer is not None:
        return play.legal(desk, viewer)
    device = table.device
    if device is None or device.shown:
        return []
    return [move for move in play.legal(desk, device.seat) if hand_off.allows(desk, device, move)]
