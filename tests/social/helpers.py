from games.actions import lobby
from games.actions.access import get_access
from games.actions.chat import blocking, reading, writing
from games.admin.base import page_of
from tests.support.people import make_person


def say(table_id, person, text="", **more):
    return writing.say(get_access(table_id, person.pk), text=text, **more)


def heard(table_id, person):
    lines = reading.latest(get_access(table_id, person.pk), person.pk).lines
    return [f"{line.words} {line.reason}".strip() for line in lines]


def unread(table_id, person):
    return len(reading.unread(get_access(table_id, person.pk), person.pk))


def spectator_at(table_id):
    lobby.watch(table_id, person := make_person("Wes"))
    return person


def report(table_id, reporter, accused, message=None, note=""):
    access = get_access(table_id, reporter.pk)
    return blocking.report(access, reporter, accused, message, "abuse", note)


def press(engine, subject, button, reason="It was asked for.", query="", **answers):
    return engine.post(f"{page_of(subject)}{button}/{query}", {"reason": reason, **answers})


def finish(game):
    for seat in range(1, len(game.people)):
        game.move(seat, "forfeit")
