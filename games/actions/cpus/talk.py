"""What CPUs say. A seat keeps its last remark to each listener, and the chat the public ones."""

from collections.abc import Sequence
from random import Random

import msgspec

from games.actions.chat.lines import CPU_LINE
from games.actions.chat.writing import announce
from games.models import Message, Seat, Table
from games.rulesets.cpu.talk import Occasion, Remark, remark
from games.table import codec
from games.table.engine import How, TableEngine


def say(table: Table, seat: Seat, words: Remark, version: int) -> None:
    seat.remarks[str(words.to)] = [version, msgspec.to_builtins(words)]
    seat.save(update_fields=["remarks"])
    if words.to is None:
        line = {"game": table.game, "character": seat.token, "remark": codec.encode(words)}
        announce(table.pk, CPU_LINE, seat, kind=Message.Kind.PLAYER, reason="", **line)


def last_aside(seat: Seat, to: int) -> tuple[int, Remark] | None:
    """What a CPU last said to that seat alone, and the number of the move that it went with."""
    said = seat.remarks.get(str(to))
    return (said[0], msgspec.convert(said[1], Remark)) if said else None


def mark_occasions(
    table: Table, seats: Sequence[Seat], engine: TableEngine, were_in: list[int]
) -> None:
    """A greeting with each one's first move, and a word from whoever has won or gone out."""
    if not engine.state.cpus:
        return
    random, winners = Random(), engine.ruleset.winners(engine.game)
    occasions = {seat: Occasion.LOST for seat in were_in if seat not in engine.still_in}
    occasions |= dict.fromkeys(winners, Occasion.WON)
    for seat in {entry.seat for entry in engine.entries if entry.how is How.CPU}:
        if seat is not None and str(None) not in seats[seat].remarks:
            occasions.setdefault(seat, Occasion.HELLO)
    for seat, occasion in occasions.items():
        if seats[seat].is_cpu:
            say(table, seats[seat], remark(occasion, random), table.version)
