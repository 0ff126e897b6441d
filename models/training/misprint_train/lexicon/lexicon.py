"""Reads a lexicon. The twin of server/src/spelling/lexicon/lexicon.ts; docs/model-folders.md describes the arrays."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..words import LONGEST_WORD
from . import search
from .alphabet import ALPHABET, GRAMS, IMPOSSIBLE, SYMBOLS, encode, fingerprint

US, GB, CA, HUGE = 1, 2, 4, 8
STANDARD = US | GB | CA
# This stands among the listed fixes of a key that people write for two words, as they write "alot" for "a lot".
TWO_WORDS = ""
# One in so many uses of a word is taken to be its possessive, where that has no entry.
_POSSESSIVE_SHARE = 64

Arrays = dict[str, NDArray[Any]]


class Form(NamedTuple):
    """One way to write a key."""

    text: str
    uses: int
    lists: int


class Limits(NamedTuple):
    """Bounds on a search, in cost units; see `search.nearest`."""

    most: int
    reach: int
    ceiling: int
    margin: int
    careful: int


# The search for the rivals of a word that is itself known.
NEAR_WORD = Limits(most=7, reach=80, ceiling=184, margin=80, careful=LONGEST_WORD)


def is_admitted(uses: int, lists: int) -> bool:
    return bool(lists & STANDARD) or uses >= (1 if lists & HUGE else 6)


class Lexicon:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.costs: NDArray[np.uint8] = arrays["costs"]
        self.total = int(arrays["form_uses"].sum())
        self._left_out: Mapping[str, int] = {}
        self.keys: dict[int, str] = {}
        self._forms: dict[str, tuple[Form, ...]] = {}
        self._read_trie()
        self._trie = tuple(arrays[name] for name in ("symbol", "depth", "below", "rarity", "least_rarity"))
        self._begun = np.full((GRAMS, SYMBOLS + 1), IMPOSSIBLE, np.uint8)
        self._begun[:, 1:] = self.costs[:, SYMBOLS + 1 :].reshape(GRAMS, SYMBOLS, SYMBOLS).min(axis=2)
        self._reduced = lru_cache(0)(self._reduce)
        self.nearest = lru_cache(1 << 18)(self._nearest)
        self.typing_cost = lru_cache(1 << 18)(self._typing_cost)
        self.listed = lru_cache(1 << 18)(self._listed)

    def _read_trie(self) -> None:
        names = ("symbol", "depth", "first_form", "form_start", "form_uses", "form_lists")
        symbol, depth, first, start, uses, lists = (self.arrays[name].tolist() for name in names)
        texts, key = self.arrays["form_text"].tobytes(), ""
        for node in range(1, len(symbol)):
            key = key[: depth[node] - 1] + ALPHABET[symbol[node]]
            if first[node] < first[node + 1]:
                self.keys[node] = key
                self._forms[key] = tuple(
                    Form(texts[start[form] : start[form + 1]].decode() or key, uses[form], lists[form])
                    for form in range(first[node], first[node + 1])
                )

    def without(self, uses: Mapping[str, int]) -> "Lexicon":
        """The lexicon as if a source with these uses had not been counted.

        A text's own words are always in a lexicon made from it; a model that learned so would flag all jargon.
        """
        view = copy(self)
        view._left_out, view._reduced = uses, lru_cache(1 << 15)(view._reduce)
        return view

    def _reduce(self, key: str) -> tuple[Form, ...]:
        forms = [
            Form(text, max(uses - self._left_out.get(text, 0), 0), lists) for text, uses, lists in self._forms[key]
        ]
        return tuple([form for form in forms if is_admitted(form.uses, form.lists)])

    def forms(self, key: str) -> tuple[Form, ...]:
        """The ways to write a key, the commonest first."""
        forms = self._forms.get(key, ())
        if forms and self._left_out:
            forms = self._reduced(key)
        if not forms and key.endswith("'s"):
            return tuple(Form(f.text + "'s", f.uses // _POSSESSIVE_SHARE, f.lists) for f in self.forms(key[:-2]))
        return forms

    def uses(self, key: str) -> int:
        return sum([form.uses for form in self.forms(key)])

    def knows(self, key: str) -> bool:
        """Whether the key is an ordinary word in some case. The huge lists also hold words that are mostly typos."""
        return any(form.lists & STANDARD or (form.lists & HUGE and form.uses >= 20) for form in self.forms(key))

    def differ_in_dialect(self, key: str, other: str) -> bool:
        """Whether each is a word of a dialect that lacks the other, as "colour" and "color" are."""
        own, others = (reduce(or_, (f.lists & STANDARD for f in self.forms(k) if f.text == k), 0) for k in (key, other))
        return bool(own & ~others and others & ~own)

    def _nearest(self, key: str, limits: Limits) -> tuple[tuple[str, int], ...]:
        found = search.nearest(self._trie, self.costs, self._begun, encode(key), *limits)
        return tuple((self.keys[node], cost) for node, cost, _ in found.tolist())

    def _typing_cost(self, typed: str, intended: str) -> int:
        return int(search.typing_cost(self.costs, encode(typed), encode(intended)))

    def _listed(self, key: str) -> tuple[dict[str, int], bool]:
        """What people wrote `key` for, with costs, and whether it is surely no word itself."""
        prints, wanted = self.arrays["listed_print"], np.uint32(fingerprint(key))
        rows = slice(prints.searchsorted(wanted), prints.searchsorted(wanted, "right"))
        nodes, costs = self.arrays["listed_node"][rows].tolist(), self.arrays["listed_cost"][rows].tolist()
        fixes = {self.keys[node] if node else TWO_WORDS: cost for node, cost in zip(nodes, costs, strict=True)}
        return fixes, bool(self.arrays["listed_sure"][rows].any())

    def word_rarities(self, text: str, longest: int) -> NDArray[np.uint8]:
        symbol, _, below, rarity, _ = self._trie
        return search.word_rarities(symbol, below, rarity, encode(text), longest)
