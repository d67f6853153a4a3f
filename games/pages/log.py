"""The news as a table shows it: its log, a caption, the whole story, and what is read aloud."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from string import Formatter

from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.passage import Passage, passages
from games.rulesets.news import MAJOR, PASSING, News
from games.rulesets.phrase import Phrase, Who
from games.table import news

LINES = 8
STORY_PAGE = 100
"""In moves."""


def lines(context: RenderContext, shown: Iterable[Passage]) -> Markup:
    """Each is drawn once for the public and once for each seat that it names, and then kept."""
    drawn = [_kept(context, one, one.seats, _line) for one in _with_news(shown, LINES)]
    return Markup("".join(drawn))  # Markup's own `join` would check each again.


def caption(context: RenderContext, most: int, lines: int = 3) -> list[Phrase]:
    """The last few sentences, oldest first, which end with the very latest thing."""
    chosen = _latest(context, most, lines)
    return [context.as_of(passage.span[0], one.sentence) for passage, one in chosen]


def linked_caption(context: RenderContext, most: int, lines: int = 3) -> list[Markup]:
    """The same, as the log draws them."""
    return [_sentence(context, *chosen) for chosen in _latest(context, most, lines)]


def aloud(happened: Sequence[News], reader: int | None) -> list[Phrase]:
    """A screen reader hears of offers too, and of the reader's own dice."""
    return [
        one.sentence
        for one in happened
        if one.weight != PASSING or reader in one.seats or one is happened[-1]
    ]


def story_sheet(context: RenderContext) -> Markup:
    table, has_steps = context.table, "steps" in context.request.query
    last = context.number("until", range(1, table.version + 1)) or table.version
    found = passages(table.ruleset, dict(context.read_log(last - STORY_PAGE, last)))
    draw = _steps if has_steps else _line
    return context.render(
        "sheets/story",
        lines=NOTHING.join(
            draw(context, one, is_timed=True) for one in found if has_steps or one.news
        ),
        has_steps=has_steps,
        until=last if last < table.version else None,
        earlier=last - STORY_PAGE if last > STORY_PAGE else None,
        later=last + STORY_PAGE if last < table.version else None,
    )


def _with_news(shown: Iterable[Passage], most: int) -> Iterable[Passage]:
    return islice(filter(attrgetter("news"), shown), most)


def _latest(context: RenderContext, most: int, lines: int) -> list[tuple[Passage, News]]:
    told: list[tuple[Passage, News]] = []
    for passage in _with_news(context.passages, lines):
        context.addressed |= passage.seats
        room = most - len(told)
        chosen = news.line(passage.news, context.reader, room)
        if not told and passage.news[-1].weight == PASSING and passage.news[-1] not in chosen:
            chosen = [*chosen[: most - 1], passage.news[-1]]
        told[:0] = [(passage, one) for one in chosen[:room]]
        if len(told) == most:
            break
    return told


def _kept(
    context: RenderContext,
    passage: Passage,
    named: Collection[int],
    draw: Callable[..., Markup],
    *which: int,
) -> Markup:
    """A part of a passage, which all share but the `named` seats."""
    context.addressed.update(named)
    key = draw, which, context.locale, context.reader if context.reader in named else None
    if (kept := passage.drawn.get(key)) is None or kept[0] != context.seats:
        kept = passage.drawn[key] = context.seats, draw(context, passage, *which)
    return kept[1]


def _sentence(context: RenderContext, passage: Passage, one: News) -> Markup:
    return _kept(context, passage, one.sentence.versions, _nth, passage.news.index(one))


def _nth(context: RenderContext, passage: Passage, index: int) -> Markup:
    return _linked(context, passage, passage.news[index].sentence)


def _linked(context: RenderContext, passage: Passage, sentence: Phrase) -> Markup:
    return context.say_linked(context.as_of(passage.span[0], sentence))


def _line(context: RenderContext, passage: Passage, *, is_timed: bool = False) -> Markup:
    told = news.line(passage.news, context.reader)
    sentences = [
        (_sentence(context, passage, one), one.weight_for(context.reader) >= MAJOR) for one in told
    ]
    return _draw(context, passage, told[0].sentence, sentences, is_timed)


def _steps(context: RenderContext, passage: Passage, *, is_timed: bool) -> Markup:
    story = [sentence for move in passage.moves.values() for sentence in move.story]
    sentences = [(_linked(context, passage, sentence), False) for sentence in story]
    return _draw(context, passage, story[0], sentences, is_timed) if story else NOTHING


def _draw(
    context: RenderContext,
    passage: Passage,
    first: Phrase,
    sentences: list[tuple[Markup, bool]],
    is_timed: bool,
) -> Markup:
    """Each sentence comes with whether it is major. The first says whose token goes beside them."""
    about = _first_named(first)
    return context.part(
        "line",
        avatar=context.avatar(about.seat) if about else NOTHING,
        sentences=sentences,
        at=passage.moves[passage.span[1]].at if is_timed else None,
    )


def _first_named(sentence: Phrase) -> Who | None:
    for _text, key, *_format in Formatter().parse(sentence.template):
        value = sentence.values[key] if key else None
        named = _first_named(value) if isinstance(value, Phrase) else value
        if isinstance(named, Who):
            return named
    return None
