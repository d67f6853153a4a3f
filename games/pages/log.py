"""The news as a table shows it: its log, a caption, the whole story, and what is read aloud."""

from collections.abc import Iterable, Sequence
from itertools import islice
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
    drawn: list[Markup] = []
    for passage in islice((one for one in shown if one.news), LINES):
        context.addressed |= passage.seats
        key = context.locale, context.reader if context.reader in passage.seats else None
        if key not in passage.drawn or passage.drawn[key][0] != context.seats:
            passage.drawn[key] = context.seats, _line(context, passage)
        drawn.append(passage.drawn[key][1])
    return Markup("".join(drawn))  # Markup's own `join` would check each again.


def caption(context: RenderContext, most: int, lines: int = 3) -> list[Phrase]:
    """The last few sentences, oldest first, which end with the very latest thing."""
    told: list[Phrase] = []
    for passage in islice((one for one in context.passages if one.news), lines):
        context.addressed |= passage.seats
        chosen = news.line(passage.news, context.reader, most - len(told))
        if not told and passage.news[-1].weight == PASSING and passage.news[-1] not in chosen:
            chosen = [*chosen[: most - 1], passage.news[-1]]
        first = passage.span[0]
        told[:0] = [context.as_of(first, one.sentence) for one in chosen[: most - len(told)]]
        if len(told) == most:
            break
    return told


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


def _line(context: RenderContext, passage: Passage, *, is_timed: bool = False) -> Markup:
    told = news.line(passage.news, context.reader)
    sentences = [(one.sentence, one.weight_for(context.reader) >= MAJOR) for one in told]
    return _draw(context, passage, sentences, is_timed)


def _steps(context: RenderContext, passage: Passage, *, is_timed: bool) -> Markup:
    story = [(sentence, False) for move in passage.moves.values() for sentence in move.story]
    return _draw(context, passage, story, is_timed) if story else NOTHING


def _draw(
    context: RenderContext, passage: Passage, sentences: list[tuple[Phrase, bool]], is_timed: bool
) -> Markup:
    """Each sentence comes with whether it is major. The first says whose token goes beside them."""
    about = _first_named(sentences[0][0])
    return context.part(
        "line",
        avatar=context.avatar(about.seat) if about else NOTHING,
        sentences=[
            (context.say_linked(context.as_of(passage.span[0], sentence)), is_major)
            for sentence, is_major in sentences
        ],
        at=passage.moves[passage.span[1]].at if is_timed else None,
    )


def _first_named(sentence: Phrase) -> Who | None:
    for _text, key, *_format in Formatter().parse(sentence.template):
        value = sentence.values[key] if key else None
        named = _first_named(value) if isinstance(value, Phrase) else value
        if isinstance(named, Who):
            return named
    return None
