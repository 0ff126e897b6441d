"""Makes a lexicon from word counts, SCOWL's word lists and listed misspellings."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from os.path import commonprefix
from pathlib import Path
from typing import Protocol

import numpy as np

from ..errors import InputError
from ..words import is_checked, plain
from .alphabet import ALPHABET, IMPOSSIBLE, UNITS_PER_NAT, fingerprint, fold
from .error_model import count_costs
from .lexicon import CA, GB, HUGE, NEAR_WORD, STANDARD, US, Arrays, Form, Lexicon, is_admitted

WORD_LISTS = {
    "american-english": US,
    "british-english": GB,
    "canadian-english": CA,
    "american-english-huge": HUGE,
    "british-english-huge": HUGE,
}
_SEARCHED_AHEAD = 40_000
# The lists of misspellings give no counts for words run together; this is the cost of a common misspelling.
_MERGE_COST = 8


class KnownTypos(Protocol):
    """What a lexicon takes from people's misspellings. `data.misspellings` reads them, and explains each member."""

    weights: dict[tuple[str, str], float]
    witnesses: dict[str, set[str]]
    merges: set[str]

    def typos(self) -> dict[tuple[str, str], float]: ...


def read_word_lists(folder: Path) -> dict[str, int]:
    lists: dict[str, int] = defaultdict(int)
    for name, flag in WORD_LISTS.items():
        if not (folder / name).is_file():
            packages = "wamerican, wbritish, wcanadian, wamerican-huge and wbritish-huge"
            raise InputError(f"{folder / name} is missing: install {packages}, or give --dictionaries")
        for word in plain((folder / name).read_text("utf-8-sig")).split():
            lists[word] |= flag
    return lists


def _units(probability: float) -> int:
    return min(round(-math.log(probability) * UNITS_PER_NAT), IMPOSSIBLE - 1)


def _entries(uses: Mapping[str, int], lists: Mapping[str, int]) -> dict[str, list[Form]]:
    entries: dict[str, list[Form]] = defaultdict(list)
    for text in uses.keys() | lists.keys():
        form = Form(text, uses.get(text, 0), lists.get(text, 0))
        rare_possessive = text.endswith("'s") and form.uses < 20
        if is_admitted(form.uses, form.lists) and not rare_possessive and is_checked(text):
            entries[fold(text)].append(form)
    return {key: sorted(forms, key=lambda form: (-form.uses, form.text)) for key, forms in sorted(entries.items())}


def _trie(entries: Mapping[str, list[Form]]) -> tuple[Arrays, dict[str, int]]:
    forms = [(key, form) for key, own in entries.items() for form in own]
    total = sum(form.uses for _, form in forms) + len(entries)
    symbol, depth, rarity, first_form, parents = [0], [0], [IMPOSSIBLE], [0], [0]
    nodes: dict[str, int] = {}
    path, previous, written = [0], "", 0
    for key, own in entries.items():
        del path[len(commonprefix([key, previous])) + 1 :]
        for level in range(len(path), len(key) + 1):
            parents.append(path[-1])
            path.append(len(symbol))
            symbol.append(ALPHABET.index(key[level - 1]))
            depth.append(level)
            rarity.append(IMPOSSIBLE)
            first_form.append(written)
        rarity[-1] = _units((sum(form.uses for form in own) + 1) / total)
        nodes[key], previous, written = path[-1], key, written + len(own)
    below, least = [0] * len(symbol), rarity.copy()
    for node in range(len(symbol) - 1, 0, -1):
        below[parents[node]] += below[node] + 1
        least[parents[node]] = min(least[parents[node]], least[node])
    texts = [b"" if form.text == key else form.text.encode() for key, form in forms]
    arrays: Arrays = {
        "symbol": np.array(symbol, np.uint8),
        "depth": np.array(depth, np.uint8),
        "below": np.array(below, np.uint32),
        "rarity": np.array(rarity, np.uint8),
        "least_rarity": np.array(least, np.uint8),
        "first_form": np.array([*first_form, written], np.uint32),
        "form_uses": np.array([form.uses for _, form in forms], np.uint32),
        "form_lists": np.array([form.lists for _, form in forms], np.uint8),
        "form_start": np.cumsum([0, *map(len, texts)]).astype(np.uint32),
        "form_text": np.frombuffer(b"".join(texts), np.uint8),
    }
    return arrays, nodes


def _listed(entries: Mapping[str, list[Form]], nodes: Mapping[str, int], misspellings: KnownTypos) -> Arrays:
    totals: dict[str, float] = defaultdict(float)
    for (_, intended), weight in misspellings.weights.items():
        totals[intended] += weight
    rows = []
    for (typed, intended), weight in misspellings.weights.items():
        if intended in nodes:
            own = entries.get(typed, [])
            is_word = any(form.lists & STANDARD for form in own) or sum(form.uses for form in own) >= 6
            attested = len(misspellings.witnesses[typed]) >= (1 if len(typed) >= 6 and not own else 2)
            cost = _units(weight / (totals[intended] + 8))
            rows.append((fingerprint(typed), cost, nodes[intended], attested and not is_word and len(typed) > 2))
    rows += [(fingerprint(fold(merge.replace(" ", ""))), _MERGE_COST, 0, False) for merge in misspellings.merges]
    prints, costs, targets, sure = np.array(sorted(rows), np.int64).reshape(-1, 4).T
    return {
        "listed_print": prints.astype(np.uint32),
        "listed_cost": costs.astype(np.uint8),
        "listed_node": targets.astype(np.uint32),
        "listed_sure": sure.astype(np.uint8),
    }


def build_lexicon(uses: Counter[str], lists: Mapping[str, int], misspellings: KnownTypos) -> Arrays:
    entries = _entries(uses, lists)
    trie, nodes = _trie(entries)
    return {**trie, **_listed(entries, nodes, misspellings), "costs": count_costs(misspellings.typos())}


def extend_lexicon(lexicon: Lexicon, added: Counter[str]) -> Arrays:
    """Counts more text into a lexicon. Its listed misspellings and its error model stay."""
    forms = [form for key in lexicon.keys.values() for form in lexicon.forms(key)]
    uses = added + Counter({form.text: form.uses for form in forms})
    trie, nodes = _trie(_entries(uses, {form.text: form.lists for form in forms}))
    moved = [node and nodes[lexicon.keys[node]] for node in lexicon.arrays["listed_node"].tolist()]
    kept = {name: array for name, array in lexicon.arrays.items() if not name.startswith("near_")}
    return {**kept, **trie, "listed_node": np.array(moved, np.uint32)}


def with_neighbours(lexicon: Lexicon) -> Arrays:
    """Adds the detector's search for the commonest keys, which spares the server most of its searches."""
    if "near_key" in lexicon.arrays:
        return lexicon.arrays
    nodes = {key: node for node, key in lexicon.keys.items()}
    common = sorted(sorted(lexicon.keys, key=lambda node: lexicon.arrays["rarity"][node])[:_SEARCHED_AHEAD])
    found = [lexicon.nearest(lexicon.keys[node], NEAR_WORD) for node in common]
    return lexicon.arrays | {
        "near_key": np.array(common, np.uint32),
        "near_start": np.cumsum([0, *map(len, found)]).astype(np.uint32),
        "near_node": np.array([nodes[key] for own in found for key, _ in own], np.uint32),
        "near_cost": np.array([cost for own in found for _, cost in own], np.uint8),
    }
