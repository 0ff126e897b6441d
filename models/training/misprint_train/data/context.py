"""The word features that depend on where a word stands, for one window and for a packed batch alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex
import torch
from torch import Tensor

from ..words import Word

# The flags that tell where a word stands. A MASKED one is hidden from the encoder, and has no other feature.
SPACED, SPACED_AFTER, IN_URL, IN_EMAIL, MASKED = (1 << bit for bit in range(5))
# The column of the features that each flag sets.
FLAG_COLUMNS = {IN_URL: 4, IN_EMAIL: 5, SPACED_AFTER: 6, SPACED: 23, MASKED: 31}
# The other columns: how common the word is when joined to its neighbours, and whether it or a rival stands elsewhere.
_JOINED_BEFORE, _JOINED_AFTER, _RECURS, _RIVAL_OCCURS = range(27, 31)
# The columns of `key_hashes`.
_KEY, _FACTOR, _FIRST_RIVAL, _SECOND_RIVAL = range(4)

_URL, _EMAIL = regex.compile(r"://|^www\.|\.(?:com|org|net|edu|gov|io)(?![a-z])"), regex.compile(r".@[^@]+\.[a-z]")
_HASH_BASE = 1_000_003


def is_spaced(words: Sequence[Word], index: int) -> bool:
    """Whether a space stands before this word. The two ends of the text count as spaces."""
    return index in (0, len(words)) or words[index].start > words[index - 1].end


def address_flags(chunk: str) -> int:
    """The flags of all words in a run of text without spaces."""
    return IN_URL * bool(_URL.search(chunk)) + IN_EMAIL * bool(_EMAIL.search(chunk))


def place_flags(words: Sequence[Word]) -> list[int]:
    flags: list[int] = []
    for end in range(1, len(words) + 1):
        if is_spaced(words, end):
            chunk = words[len(flags) : end]
            own = [address_flags("".join(word.text for word in chunk))] * len(chunk)
            own[0] |= SPACED
            own[-1] |= SPACED_AFTER
            flags += own
    return flags


def _int64(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def _key_hash(key: str) -> int:
    """It is a polynomial, so that the hash of two joined keys can be computed from their own."""
    value = 0
    for byte in key.encode():
        value = value * _HASH_BASE + byte
    return _int64(value)


def key_hashes(key: str, rival_keys: Sequence[str]) -> list[int]:
    """A key's hash, the factor that shifts the hash of a key before it, and its first two rivals' hashes.

    A word that is not checked has the empty key, whose hash is zero.
    """
    rivals = [0 if rival == key else _key_hash(rival) for rival in [*rival_keys, "", ""][:2]]
    return [_key_hash(key), _int64(_HASH_BASE ** len(key)), *rivals]


class KnownKeys(NamedTuple):
    """How common some keys are, in a form that tensors can be looked up in."""

    # In ascending order.
    hashes: Tensor
    uses: Tensor

    @staticmethod
    def of(uses: Mapping[str, float]) -> "KnownKeys":
        hashes, values = zip(*sorted((_key_hash(key), value) for key, value in {**uses, "": 0.0}.items()), strict=True)
        return KnownKeys(torch.tensor(hashes), torch.tensor(values))

    def joined_uses(self, first: Tensor, second: Tensor) -> Tensor:
        """How common two neighbours are as one word, from their `key_hashes`."""
        wanted = first[..., _KEY] * second[..., _FACTOR] + second[..., _KEY]
        place = torch.searchsorted(self.hashes, wanted).clamp(max=len(self.hashes) - 1)
        is_known: Tensor = (self.hashes[place] == wanted) & (first[..., _KEY] != 0) & (second[..., _KEY] != 0)
        return self.uses[place] * is_known


def in_context(features: Tensor, flags: Tensor, keys: Tensor, others: Tensor, known: KnownKeys) -> Tensor:
    """Fills in the columns of [row, position, feature] `features` that depend on a word's place.

    `keys` is [3, row, position, 4]: the `key_hashes` of the word before, of the word itself and of the word after.
    `others` is [row, position, position], and marks the other checked words of each one's example.
    """
    before, own, after = keys

    def occurs(column: int) -> Tensor:
        is_same = torch.eq(own[..., column, None], own[:, None, :, _KEY])
        return (is_same & others).any(-1)

    features[..., _JOINED_BEFORE] = known.joined_uses(before, own)
    features[..., _JOINED_AFTER] = known.joined_uses(own, after)
    features[..., _RECURS] = occurs(_KEY)
    features[..., _RIVAL_OCCURS] = occurs(_FIRST_RIVAL) | occurs(_SECOND_RIVAL)
    is_masked = flags & MASKED > 0
    features *= ~is_masked[..., None]
    for flag, column in FLAG_COLUMNS.items():
        features[..., column] = is_masked if flag == MASKED else (flags & flag > 0) & ~is_masked
    return features
