"""A schedule for a whole season, which a search of one round at a time would not find.

Each round, a player moves on by as many tables as their seat's number in the first round. With a
prime number of tables, or four, nobody meets twice until there have been as many rounds as tables.
"""

from collections.abc import Collection, Sequence

Table = Sequence[int]
"""Players, in playing order."""

# Four is not prime, so its moves are those of the finite field with four elements.
_PRODUCTS_OF_FOUR = (0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)


def rotated(first_round: Sequence[Table], turns: int, players: Collection[int]) -> list[list[int]]:
    """Even tables, in which newcomers fill the gaps. Empty where it does not help."""
    count = len(first_round)
    # At tables of two it would leave the later rounds with nobody new to meet.
    if not (turns < count and 2 < max(map(len, first_round)) <= count):
        return []
    tables: list[list[int]] = [[] for _table in first_round]
    for number, table in enumerate(first_round):
        for seat, player in enumerate(table):
            if player in players:
                tables[_moved(number, seat, turns, count)].append(player)
    for newcomer in sorted(set(players).difference(*tables)):
        min(tables, key=len).append(newcomer)
    while len(largest := max(tables, key=len)) > len(smallest := min(tables, key=len)) + 1:
        smallest.append(largest.pop())
    return tables


def _moved(table: int, seat: int, turns: int, count: int) -> int:
    return table ^ _PRODUCTS_OF_FOUR[seat][turns] if count == 4 else (table + seat * turns) % count
