"""A started table as it stands, read once and then drawn for any number of viewers."""

from collections import UserList
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import msgspec
from django.utils.functional import cached_property
from django.utils.translation import get_language
from markupsafe import Markup

from games.actions import presence
from games.actions.admission import Admission
from games.models import Seat, Table
from games.models.event import events_between
from games.pages import since
from games.pages.registry import GAME_PAGES
from games.pages.scene import NOTHING, Scene, Visit
from games.pages.sheets import SHEETS
from games.pages.shell import REGIONS, dock
from games.rulesets.base import Move
from games.table import hand_off, play
from games.table.desk import Entry
from games.table.view import Seen, seen, view

RECENT_MOVES = 14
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


class Moment:
    """It alone holds the state. Whatever it hands to a region has been through the filter."""

    def __init__(
        self,
        table: Table,
        seats: Sequence[Seat],
        last: "Moment | None" = None,
        played: Mapping[int, Entry] | None = None,
    ) -> None:
        """What the `last` moment read, and the moves just `played`, need not be read again."""
        self.table, self.seats = table, seats
        self.game = GAME_PAGES[table.game]
        self._desk = table.open_desk(seats)
        self._entries: dict[int, Entry] = self._recent_entries(
            {**(last._entries if last else {}), **(played or {})}
        )
        self._seen: dict[tuple[int, int | None], Seen] = {
            (number, viewer): move
            for (number, viewer), move in (last._seen if last else {}).items()
            if number in self._entries
        }
        self._away: set[int] = set()
        if table.is_live and table.is_running and not table.is_local:
            self._away = set(self._desk.voters) - presence.connected(table.pk, seats)
        self._public: dict[str | None, tuple[Scene, dict[str, Markup]]] = {}
        self._names = [seat.name for seat in seats]
        self._told = {
            language: {told.number: told for told in scene.story}
            for language, (scene, _regions) in (
                last._public if last and last._names == self._names else {}
            ).items()
        }

    def regions(self, viewer: int | None, visit: Visit) -> dict[str, Markup]:
        scene = self._scene(viewer, visit)
        name = visit.query.get("sheet", "")
        sheet = self.game.sheets.get(name) or SHEETS.get(name)
        return {
            **self._public_regions()[1],
            **self._draw(scene, public=False),
            **({} if (card := since.card(scene)) is None else {"since": card}),
            "sheet": sheet(scene) if sheet else NOTHING,
        }

    def ticket_regions(self, admission: Admission, visit: Visit) -> dict[str, Markup]:
        """The public's table, with one seat's decision in the dock."""
        public, regions = self._public_regions()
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
        return self._public_regions()[1]

    def news(self, viewer: int | None, after: int) -> list[str]:
        """What to read out to someone who last saw that move."""
        public = self._public_regions()[0]
        news = [told.text for told in reversed(public.story) if told.number > after]
        if news and viewer is not None and viewer in public.view.asks:
            news.append(public.say(self.table.ruleset.prompt(public.view.game, viewer)))
        return news

    def _public_regions(self) -> tuple[Scene, dict[str, Markup]]:
        language = get_language()
        if language not in self._public:
            scene = replace(self._scene(None, _NO_VISIT), told=self._told.get(language, {}))
            self._public[language] = scene, self._draw(scene, public=True)
        return self._public[language]

    def _draw(self, scene: Scene, *, public: bool) -> dict[str, Markup]:
        regions = (*REGIONS, *self.game.regions)
        return {region.name: region.draw(scene) for region in regions if region.public == public}

    def _scene(self, viewer: int | None, visit: Visit) -> Scene:
        return Scene(
            table=self.table,
            seats=self.seats,
            view=view(self._desk, viewer),
            moves=_Moves(partial(self._moves, viewer)),
            away=self._away,
            read_recent=partial(self._recent, viewer),
            visit=visit,
        )

    def _moves(self, viewer: int | None) -> list[Move]:
        desk, device = self._desk, self.table.device
        if viewer is not None:
            return play.legal(desk, viewer)
        if device is None or device.shown:
            return []
        return [
            move for move in play.legal(desk, device.seat) if hand_off.allows(desk, device, move)
        ]

    def _recent(self, viewer: int | None) -> dict[int, Seen]:
        for number, entry in self._entries.items():
            if (number, viewer) not in self._seen:
                self._seen[number, viewer] = seen(self.table.ruleset, entry, viewer)
        return {number: self._seen[number, viewer] for number in self._entries}

    def _recent_entries(self, known: dict[int, Entry]) -> dict[int, Entry]:
        table = self.table
        numbers = range(table.version, max(0, table.version - RECENT_MOVES), -1)
        if missing := [number for number in numbers if number not in known]:
            events = events_between(table.pk, missing[-1], missing[0])
            known = known | {event.number: event.entry(table.ruleset) for event in events}
        return {number: known[number] for number in numbers}
