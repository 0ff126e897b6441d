"""Compiled loops over the trie.

The twin of server/src/spelling/lexicon/trie.ts and server/src/spelling/lexicon/error-model.ts.

Nodes lie in preorder. Node 0 is the root, and `below[n]` counts the descendants of node n.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .alphabet import IMPOSSIBLE, SYMBOLS

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
_ROWS = 40
# The gram of two word ends in a row. Nobody types it, so it pads the table of grams.
_NOTHING = SYMBOLS + 1


@njit(cache=True)
def _prepare(costs: Bytes, typed: Bytes) -> tuple[Ints, Ints, Ints]:
    """The table of an edit distance, whose row and column 1 stand after the start symbol.

    Gives the typed grams by [column, length], the table, and each row's first and last column within reach.
    """
    symbols = np.ones(len(typed) + 2, np.int32)
    symbols[1:-1] += typed
    grams = np.full((len(symbols) + 1, 3), _NOTHING, np.int32)
    grams[:, 0] = 0
    grams[:-1, 1] = symbols
    grams[:-2, 2] = symbols[:-1] * SYMBOLS + symbols[1:]
    rows, live = np.full((_ROWS, _ROWS), IMPOSSIBLE, np.int32), np.zeros((_ROWS, 2), np.int32)
    rows[0, 0] = 0
    _fill_row(costs, grams, rows, live, 1, 0, 1, IMPOSSIBLE - 1, 0)
    return grams, rows, live


@njit(cache=True, inline="always")
def _fill_row(
    costs: Bytes, grams: Ints, rows: Ints, live: Ints, row: int, before: int, last: int, reach: int, typos_after: int
) -> bool:
    """Extends the intended string by the gram `last`, which follows `before`. Tells whether any cell is in reach.

    Only cells that cost at most `typos_after` may take a further typo.
    """
    for column in range(live[row, 0], live[row, 1] + 1):
        rows[row, column] = IMPOSSIBLE
    low, high = _ROWS, -1
    for back in range(min(row, 2), -1, -1):
        intended = before * SYMBOLS + last if back == 2 else last * back
        column = live[row - back, 0] if back else low
        while column <= (live[row - back, 1] if back else high):
            spent = rows[row - back, column]
            may_mistype, matches = spent <= typos_after, back == 1 and grams[column, 1] == last
            for length in range(0 if may_mistype else 1, 3 if may_mistype else 1 + matches):
                cost = spent + costs[grams[column, length], intended]
                if cost <= reach and cost < rows[row, column + length]:
                    rows[row, column + length] = cost
                    low, high = min(low, column + length), max(high, column + length)
            column += 1
    live[row, 0], live[row, 1] = low, high
    return high >= 0


@njit(cache=True)
def typing_cost(costs: Bytes, typed: Bytes, intended: Bytes) -> int:
    (grams, rows, live), last = _prepare(costs, typed), 1
    for index in range(len(intended) + 1):
        before, last = last, intended[index] + 1 if index < len(intended) else 1
        _fill_row(costs, grams, rows, live, index + 2, before, last, IMPOSSIBLE - 1, IMPOSSIBLE - 1)
    return int(rows[len(intended) + 2, len(grams) - 1])


# Without reference counts on the arrays it runs several times as fast.
@njit(cache=True, _nrt=False)  # type: ignore[call-overload, untyped-decorator]
def _walk(
    trie: tuple[NDArray[Any], ...],
    costs: Bytes,
    begun: Bytes,
    table: tuple[Ints, Ints, Ints],
    path: Ints,
    follows: Ints,
    found: Ints,
    reach: int,
    ceiling: int,
    margin: int,
    careful: int,
) -> tuple[int, int]:
    (symbol, depth, below, rarity, least_rarity), (grams, rows, live) = trie, table
    size, node = 0, 1
    while node < len(symbol):
        row, last = int(depth[node]) + 1, int(symbol[node]) + 1
        if not follows[row - 1] >> last & 1:
            node += below[node] + 1
            continue
        allowed, path[row] = min(reach, ceiling - 1 - int(least_rarity[node])), last
        typos_after = allowed if depth[node] > careful else 0
        goes_on = _fill_row(costs, grams, rows, live, row, path[row - 1], last, allowed, typos_after)
        column = live[row - 1, 0]
        while not goes_on and column <= live[row - 1, 1]:
            if rows[row - 1, column] <= typos_after:
                typo = min(begun[0, last], begun[grams[column, 1], last], begun[grams[column, 2], last])
                goes_on = rows[row - 1, column] + typo <= allowed
            column += 1
        if goes_on and rarity[node] != IMPOSSIBLE:
            _fill_row(costs, grams, rows, live, row + 1, last, 1, allowed, typos_after)
            cost = rows[row + 1, len(grams) - 1]
            total = cost + rarity[node]
            if 0 < cost <= allowed and total < ceiling:
                size = min(size + 1, len(found))
                place = size - 1
                while place > 0 and found[place - 1, 2] > total:
                    for field in range(3):
                        found[place, field] = found[place - 1, field]
                    place -= 1
                found[place, 0], found[place, 1], found[place, 2] = node, cost, total
                ceiling = min(ceiling, total + margin, found[size - 1, 2] if size == len(found) else ceiling)
        follows[row] = -1
        if depth[node] < careful and rows[row, row] and rows[row - 1, row - 1]:
            follows[row] = 0
            for column in range(live[row, 0], live[row, 1] + 1):
                follows[row] |= 1 << grams[column, 1]
        node += 1 if goes_on else below[node] + 1
    return size, ceiling


@njit(cache=True)
def nearest(
    trie: tuple[NDArray[Any], ...],
    costs: Bytes,
    begun: Bytes,
    typed: Bytes,
    count: int,
    reach: int,
    ceiling: int,
    margin: int,
    careful: int,
) -> Ints:
    """Up to `count` rows of (node, typing cost, typing cost + rarity), least sum first.

    The typing cost is at most `reach`; the sum is under `ceiling`, and within `margin` of the least. The first
    `careful` letters hold at most one typo, since the trie is widest there.
    `begun[typed gram, last]` is the least cost of a typo whose intended pair starts with `last`.
    """
    table, path, found = _prepare(costs, typed), np.ones(_ROWS, np.int32), np.zeros((count, 3), np.int32)
    # By row: the grams that could follow it, as bits. Most nodes fail this test alone.
    follows = np.full(_ROWS, -1, np.int32)
    size, bound = _walk(trie, costs, begun, table, path, follows, found, reach, ceiling, margin, _ROWS)
    # The best word is mostly one typo away, and bounds the search for those further off.
    if careful < len(typed):
        size, _ = _walk(
            trie, costs, begun, table, path, follows, found, reach, min(ceiling, bound + 1), margin, careful
        )
    return found[: (found[:size, 2] < found[0, 2] + margin).sum()]


@njit(cache=True)
def word_rarities(symbol: Bytes, below: NDArray[np.uint32], rarity: Bytes, text: Bytes, longest: int) -> Bytes:
    """[start, length - 1]: the rarity of each stretch of `text` that is a word."""
    table = np.full((len(text), longest), IMPOSSIBLE, np.uint8)
    for start in range(len(text)):
        node = 0
        for offset in range(min(longest, len(text) - start)):
            child, end = node + 1, node + below[node]
            while child <= end and symbol[child] != text[start + offset]:
                child += below[child] + 1
            if child > end:
                break
            node = child
            table[start, offset] = rarity[node]
    return table
