"""Quicker routes to the same results, for the two library calls that take most of a maze program's time.

Anything but the plain case goes to the library's own code.
"""

from __future__ import annotations

import copy
import random
from itertools import chain
from typing import Any

IMMUTABLE = frozenset((str, int, bool, float, type(None)))


def is_plain_grid(rows: list[Any], memo: dict[int, Any]) -> bool:
    """A row that occurs twice is copied once, which is left to the library."""
    if set(map(type, rows)) != {list} or len(set(map(id, rows)).difference(memo)) < len(rows):
        return False
    return IMMUTABLE.issuperset(map(type, chain.from_iterable(rows)))


def install() -> None:
    copiers = vars(copy)["_deepcopy_dispatch"]
    copy_any_list, any_randint, getrandbits = copiers[list], random.randint, random.getrandbits

    def copy_list(items: list[Any], memo: dict[int, Any]) -> Any:
        if IMMUTABLE.issuperset(map(type, items)):
            memo[id(items)] = copied = items[:]
            return copied
        if not is_plain_grid(items, memo):
            return copy_any_list(items, memo)
        memo[id(items)] = copied = list(map(list.copy, items))
        memo.update(zip(map(id, items), copied))
        # As the library does, so that no id in the memo is used again.
        memo.setdefault(id(memo), []).extend(items)
        return copied

    def randint(a: int, b: int) -> int:
        if type(a) is not int or type(b) is not int or b < a:
            return any_randint(a, b)
        count = b - a + 1
        bits = count.bit_length()
        drawn = getrandbits(bits)
        while drawn >= count:
            drawn = getrandbits(bits)
        return a + drawn

    # Errors for wrong arguments name the function.
    randint.__qualname__ = "randint"
    copiers[list] = copy_list
    random.randint = randint
