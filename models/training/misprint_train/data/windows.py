"""One window of text as the inputs of the encoder's graph.

The twin of server/src/spelling/encoder/window-inputs.ts, which is how the server reads. Training
assembles the same numbers from `tables`, which is far faster.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import is_checked
from .candidates import (
    CANDIDATE_FEATURES,
    DESCRIPTION,
    NEIGHBOURS,
    NONE_OF_THESE,
    Candidate,
    as_typed,
    corrections,
    describe,
    neighbours,
)
from .context import is_spaced
from .example import Example, Mistake
from .features import WORD_FEATURES, word_features
from .sentences import starts_sentence
from .tokens import WINDOW, Tokens


class Choice(NamedTuple):
    """Candidates for the words from `first` to `last`, both included. None stands for "none of these"."""

    first: int
    last: int
    candidates: Sequence[Candidate | None]


def split_windows(example: Example, tokens: Tokens) -> Iterator[Example]:
    """Parts that fit the encoder, cut between sentences where possible, and never inside a mistake."""
    words, tied = example.words, example.inside_mistakes()
    sizes = [len(tokens.of(word.text, is_spaced(words, index))) for index, word in enumerate(words)]
    start = size = last_cut = last_sentence = 0
    for index in range(len(words)):
        if index not in tied:
            last_cut = index
            last_sentence = index if starts_sentence(words, index) else last_sentence
        size += sizes[index]
        # A word may take more tokens at the start of a window, where it counts as spaced.
        while size > WINDOW - 2 and (cut := last_sentence if last_sentence > start else last_cut) > start:
            yield example.part(start, cut)
            start, size = cut, sum(sizes[cut : index + 1])
    if words:
        yield example.part(start, len(words))


def _rivals(lexicon: Lexicon, window: Example) -> list[list[Candidate]]:
    texts = [word.text for word in window.words]
    return [neighbours(lexicon, text, fold(text) not in window.unlisted) if is_checked(text) else [] for text in texts]


def rival_choices(lexicon: Lexicon, window: Example) -> list[Choice]:
    """What the detector weighs for each word: the word as typed, then its rivals."""
    return [
        Choice(index, index, [as_typed(lexicon, word.text), *rivals] if is_checked(word.text) else [])
        for index, (word, rivals) in enumerate(zip(window.words, _rivals(lexicon, window), strict=True))
    ]


def fix_choice(lexicon: Lexicon, window: Example, mistake: Mistake) -> Choice:
    """What the corrector ranks for a mistake."""
    typed = window.text_of(mistake.first, mistake.last)
    found = corrections(lexicon, typed, fold(typed) not in window.unlisted, window.checked_words())
    return Choice(mistake.first, mistake.last, [None, *found])


def graph_inputs(tokens: Tokens, lexicon: Lexicon, window: Example, choices: Sequence[Choice]) -> dict[str, Tensor]:
    words, context = window.words, window.checked_words()
    ids = [tokens.of(word.text, is_spaced(words, index)) for index, word in enumerate(words)]
    sizes = [len(own) for own in ids]
    starts = np.cumsum([1, *sizes]).tolist()
    features = np.zeros((1, starts[-1] + 1, WORD_FEATURES), np.float32)
    by_word = word_features(lexicon, words, _rivals(lexicon, window), window.unlisted)
    features[0, 1:-1] = by_word.numpy().repeat(sizes, 0)
    width = max(NEIGHBOURS + 1, *(len(choice.candidates) for choice in choices))
    ends = np.zeros((len(choices), width, 2), np.int32)
    described = np.zeros((len(choices), width, DESCRIPTION), np.float32)
    for row, (first, last, candidates) in enumerate(choices):
        for place, candidate in enumerate(candidates):
            if candidate is None:
                ends[row, place], described[row, place] = tokens.pad, NONE_OF_THESE
            else:
                own = tokens.of(candidate.text, is_spaced(words, first))
                ends[row, place] = own[0], own[-1]
                described[row, place] = describe(lexicon, candidate, window.text_of(first, last), context, len(own))
    arrays: dict[str, NDArray[Any]] = {
        "tokens": np.array([[tokens.start, *(token for own in ids for token in own), tokens.end]], np.int32),
        "features": features,
        "positions": np.arange(starts[-1] + 1, dtype=np.int32)[None],
        "bounds": np.array([(starts[first], starts[last + 1] - 1) for first, last, _ in choices], np.int32),
        "candidate_tokens": ends,
        "candidate_features": described[:, :, :CANDIDATE_FEATURES],
        "candidate_slips": described[:, :, CANDIDATE_FEATURES:],
    }
    return {name: torch.from_numpy(array).contiguous() for name, array in arrays.items()}


def detector_inputs(tokens: Tokens, lexicon: Lexicon, window: Example) -> dict[str, Tensor]:
    return graph_inputs(tokens, lexicon, window, rival_choices(lexicon, window))
