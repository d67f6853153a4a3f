"""Finding a price in a fixed number of tries."""

from collections.abc import Callable

TRIES = 4


def crossing(rising: Callable[[int], float], low: int, high: int) -> int:
    """Where a rising function passes zero, or the bound that comes nearest (Illinois method)."""
    if (below := rising(low)) >= 0:
        return low
    if (above := rising(high)) <= 0:
        return high
    guess, was_under = low, None
    for _ in range(TRIES):
        guess = round(low + (high - low) * below / (below - above))
        value = rising(guess)
        if abs(value) < 1:
            break
        if value < 0:
            low, below, above = guess, value, above / 2 if was_under else above
        else:
            high, above, below = guess, value, below / 2 if was_under is False else below
        was_under = value < 0
    return guess
