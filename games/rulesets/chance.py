"""Where dice and shuffles come from. The engine takes one of these as a parameter."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")

_THROWS = tuple((first, second) for first in range(1, 7) for second in range(1, 7))


class Chance(ABC):
    draws = 0
    """How many draws a game has used, where its chance has to be taken up again later."""

    @abstractmethod
    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""

    def dice(self) -> tuple[int, int]:
        return _THROWS[self.below(36)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Fisher-Yates, from the last item down."""
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


class FairChance(Chance):
    """Draws that anyone can recompute once the seed is revealed (docs/dice.md)."""

    def __init__(self, seed: str, nonces: Sequence[str], draws: int = 0) -> None:
        self._key = seed.encode()
        self._nonces = ",".join(nonces)
        self.draws = draws

    def below(self, limit: int) -> int:
        digest = hmac.digest(self._key, f"{self._nonces}:{self.draws}".encode(), "sha256")
        self.draws += 1
        # 256 bits over a limit this small leaves no bias worth rejecting.
        return int.from_bytes(digest) % limit


def commitment(seed: str) -> str:
    """What a table shows of its seed until the game is over."""
    return hashlib.sha256(seed.encode()).hexdigest()


class FastChance(Chance):
    """For simulations."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return floor(self._random() * limit)
