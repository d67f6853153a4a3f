"""All that a region is rendered from: one viewer's view of a table, and their legal moves."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.http import QueryDict
from django.utils.functional import cached_property
from markupsafe import Markup

from accounts import languages, refusals
from accounts.errors import UserError
from games.actions.nudges.repeating import Awaited
from games.actions.player_states import ShownState
from games.pages.absence import Absence
from games.pages.linking import linked
from games.pages.passage import Passage
from games.pages.rendering import Locale, avatar, cached_part, part_macro, render
from games.pages.table_info import SeatInfo, TableInfo, ViewerInfo
from games.rulesets.base import Move, Quote, Timing
from games.rulesets.phrase import FormerNames, Phrase, Who, spell, with_names
from games.table.player_state import PlayerState, in_game, named
from games.table.terms import timetable
from games.table.view import Seen, TableView
from games.translating import catalog, printed_in

NOTHING = Markup()
SHEET_LIMIT = 6000
"""Characters in a sheet's query. With its header's name, it fits a proxy's usual 8 kB."""
_SHEET_FIELDS = 500


def read_sheet(query: str) -> QueryDict:
    """Leaves off what is too much for any sheet, which Django would refuse."""
    return QueryDict("&".join(query[:SHEET_LIMIT].split("&")[:_SHEET_FIELDS]))


@dataclass(frozen=True)
class PageRequest:
    """What a browser brings with it."""

    query: QueryDict = field(default_factory=QueryDict)
    """Names the open sheet, and what it is about."""
    typed: QueryDict = field(default_factory=QueryDict)
    """A refused form, to fill in again."""
    form_fields: Markup = NOTHING
    """The CSRF token and key that a plain form post needs. A socket needs neither."""
    refusal: UserError | None = None
    """Of the form in `typed`. The field that it names shows it."""

    def unplaced_refusal(self, regions: Mapping[str, Markup]) -> str:
        """The refusal's message, unless a field in these regions has shown it."""
        if self.refusal is None:
            return ""
        shown = refusals.beside(self.refusal, self.refusal.field)
        return "" if any(shown in html for html in regions.values()) else self.refusal.message


EMPTY_REQUEST = PageRequest()


def is_anothers(fields: QueryDict, viewer: int | None) -> bool:
    """A private sheet and its forms name the seat that they are `by`, as a device can be shared."""
    return fields.get("by", str(viewer)) != str(viewer)


@dataclass(kw_only=True)
class RenderContext:
    """It holds no model, and nothing that its viewer may not know."""

    table: TableInfo
    seats: Sequence[SeatInfo]
    view: TableView
    reader: int | None = None
    """Whom sentences call “you”. A public region has one too, when it is drawn again for them."""
    addressed: set[int] = field(default_factory=set)
    """Gathers the seats that would read what has been drawn in other words."""
    own: ViewerInfo = field(default_factory=ViewerInfo)
    disconnected: Collection[int] = ()
    """The seats with no page open, at a live table."""
    places: Mapping[str, str] = field(default_factory=dict)
    """The game's `places`, on a page that can open their sheets."""
    request: PageRequest = EMPTY_REQUEST
    locale: Locale = field(default_factory=Locale.active)
    rule_link: Markup = NOTHING
    """To the rule of what is being asked, while the dock is rendered."""
    kept: dict[Hashable, tuple[object, Markup]] = field(default_factory=dict)
    """For `reuse`. It is shared with the table's earlier versions."""

    # Most viewers of most moves need none of these, so each is worked out on demand.
    list_moves: Callable[[], Sequence[Move]] = tuple
    read_recent: Callable[[], dict[int, Seen]] = dict
    read_passages: Callable[[], Sequence[Passage]] = tuple
    read_log: Callable[[int, int], Iterable[tuple[int, Seen]]] = lambda after, until: ()
    """The moves after one number and up to another, newest first."""
    read_absence: Callable[[int, int], Absence | None] = lambda after, until: None
    """What those moves meant for the viewer."""
    read_offer_notes: Callable[[], Mapping[int, str]] = dict
    read_quote: Callable[[int, Move], Quote | None] = lambda seat, draft: None
    """What the CPU in that seat would take for what the viewer's draft asks of it."""
    read_awaited: Callable[[], Sequence[Awaited]] = tuple
    read_pause_note: Callable[[], str] = str
    former_names: FormerNames = lambda move: {}
    read_rematch: Callable[[], ShownState | None] = lambda: None
    """Where the viewer stands at this game's rematch."""

    @cached_property
    def moves(self) -> Sequence[Move]:
        return self.list_moves()

    @cached_property
    def recent(self) -> dict[int, Seen]:
        """The last few moves by number, newest first."""
        return self.read_recent()

    @cached_property
    def offer_notes(self) -> Mapping[int, str]:
        return self.read_offer_notes()

    @cached_property
    def pause_note(self) -> str:
        return self.read_pause_note()

    @cached_property
    def passages(self) -> Sequence[Passage]:
        """The public's last few lines, newest first."""
        return self.read_passages()

    @cached_property
    def _first_moves(self) -> dict[str | int | None, Move]:
        return {move.__struct_config__.tag: move for move in reversed(self.moves)}

    @cached_property
    def state(self) -> PlayerState:
        table = self.table
        return in_game(table.ruleset, self.view, self.view.viewer, is_local=table.is_local)

    @property
    def _open_ask_id(self) -> int | None:
        """Whoever leads an open auction is not asked, but may be typing their next bid in it."""
        for seat, ask in self.view.asks.items():
            if seat == self.view.viewer or ask.timing is Timing.OPEN:
                return ask.id
        return None

    @property
    def prompt(self) -> Markup:
        assert self.view.viewer is not None
        return self.say_linked(self.table.ruleset.prompt(self.view.game, self.view.viewer))

    def refusing(self, refusal: UserError) -> "RenderContext":
        """For drawing a form again, with what is wrong with it."""
        return replace(self, request=replace(self.request, refusal=refusal))

    def render(self, template: str, /, **values: object) -> Markup:
        return render(template, **values, context=self, view=self.view, me=self.view.viewer)

    def part(self, template: str, /, **values: object) -> Markup:
        """The template's macro `part`, which gets nothing but `values`."""
        return part_macro(self.locale.language, template)(**values)

    def cached_part(self, template: str, /, **values: Hashable) -> Markup:
        """For a part whose values come up again, for other viewers or on later moves."""
        return cached_part(self.locale, template, **values)

    def reuse(self, draw: "Callable[[RenderContext], Markup]", depends_on: object) -> Markup:
        """What is costly and outlasts many moves is drawn again only when `depends_on` changes."""
        key, inputs = (draw, self.view.viewer, self.locale), (depends_on, self.seats)
        if key not in self.kept or self.kept[key][0] != inputs:
            self.kept[key] = inputs, draw(self)
        return self.kept[key][1]

    def ask(self, heading: str = "", hint: str | None = "", seat: int | None = None) -> Markup:
        """The top of the dock: what is asked, of whom, and by when."""
        deadline, is_live = self.view.deadline, self.table.is_live
        return self.cached_part(
            "ask",
            heading=heading or self.prompt,
            hint=hint,
            avatar=NOTHING if seat is None else self.avatar(seat),
            rule_link=self.rule_link,
            remind_link=self._remind_link_for_clocks(),
            until=self.cached_part("until", deadline=deadline)
            if deadline and not (is_live or self.view.is_turn_ending)
            else NOTHING,
            clock=self.clock() if deadline and is_live else NOTHING,
        )

    def remind_link(self, seats: Collection[int]) -> Markup:
        """For a player who has done their part, and is waiting for those seats."""
        me, view = self.view.viewer, self.view
        is_waiting = seats and me not in seats and me in view.still_in and me not in view.stand_ins
        if not is_waiting or self.table.is_local or self.own.is_by_link:
            return NOTHING
        return self.cached_part("remind_link")

    def _remind_link_for_clocks(self) -> Markup:
        """In a live room the menu has it, and the dock only once someone on the clock drops out."""
        timed = self.view.deadlines
        if self.table.is_live and timed.keys().isdisjoint(self.disconnected):
            return NOTHING
        is_ending = any(ask.timing is Timing.CLOSING for ask in self.view.asks.values())
        # A vote stands above this line, with a link of its own.
        return NOTHING if is_ending or self.view.vote else self.remind_link(timed)

    def move_form(
        self,
        body: Markup,
        classes: str = "actions",
        read: str | None = None,
        stay: bool = False,
        any_time: bool = False,
    ) -> Markup:
        """A form whose buttons are moves. With `stay`, its sheet stays open afterwards.

        What is typed in it goes with the open decision, unless it is for a move at `any_time`.
        """
        return self.part(
            "move_form",
            body=body,
            classes=classes,
            form_fields=self.request.form_fields,
            key=f"{read} {self.view.viewer} {None if any_time else self._open_ask_id}",
            decision=self.view.decision,
            read=read,
            stay=stay,
        )

    def clock(self) -> Markup:
        """The running clock, as it counts down."""
        ask = next(iter(self.view.asks.values()))
        length = timetable(self.table.terms).clocks[ask.timing]
        return self.cached_part("clock", until=self.view.deadline, length=length)

    def name(self, seat: int) -> str:
        return self.seats[seat].name

    def names(self, seats: Iterable[int]) -> str:
        return spell([Who(seat) for seat in seats], self.name, catalog(self.locale.language))

    def names_or_you(self, seats: Iterable[int]) -> str:
        return spell(named(seats, self.view.viewer), self.name, catalog(self.locale.language))

    def say(self, phrase: Phrase) -> str:
        self.addressed.update(phrase.versions)
        return phrase.for_reader(self.reader).render(self.name, catalog(self.locale.language))

    def as_of(self, move: int, phrase: Phrase) -> Phrase:
        """In the names of those who played at that move."""
        return with_names(phrase, self.former_names(move))

    def say_linked(self, phrase: Phrase) -> Markup:
        """With a link for each place that it names, so never for the inside of a control."""
        self.addressed.update(phrase.versions)
        said, language = phrase.for_reader(self.reader), catalog(self.locale.language)
        return linked(said, self.name, language, self.places)

    def other_names(self, *printed: str) -> Markup:
        """What players of other languages at this table call these, so that they can agree."""
        read_here = dict.fromkeys(seat.language for seat in self.seats if seat.language)
        found = [printed_in(read_here, text) for text in printed if text]
        rows = tuple(
            (code, languages.title(code), " · ".join(names))
            for code in read_here
            if (names := [one[code] for one in found if code in one])
        )
        return self.cached_part("other_names", rows=rows) if rows else NOTHING

    def avatar(self, seat: int, size: str = "") -> Markup:
        return avatar(self.seats[seat].token, seat, size)

    def can(self, name: str) -> Move | None:
        """The first legal move of that name."""
        return self._first_moves.get(name)

    def number(self, name: str, among: Collection[int]) -> int | None:
        """A number from the sheet's query, if it is one of those allowed."""
        given = self.request.query.get(name, "")
        is_number = given.isdecimal() and len(given) < 10
        return int(given) if is_number and int(given) in among else None
