"""What a decoder is to write for a passage. The twin of `script` in server/src/spelling/family/corrector.ts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .example import Example
from .letters import END, START, letter_ids

# A decoder reads and writes a wrong word alone, or the whole passage.
Scope = Literal["word", "sequence"]


class Script(NamedTuple):
    """The text for the typed letters from `first` to `last`: START, then each stretch's letters and END."""

    first: int
    last: int
    spelled: list[int]
    # For each letter after START: the typed letter that a copy would be at, how many its stretch has left from there,
    # and whether the stretch is flagged. So the decoder need not learn to keep its place.
    guide: list[tuple[int, int, int]]


def scripts(example: Example, bounds: Sequence[tuple[int, int]], scope: Scope) -> list[Script]:
    wrong = {index for mistake in example.mistakes for index in range(mistake.first, mistake.last + 1)}
    right = [(index, index, word.text) for index, word in enumerate(example.words) if index not in wrong]
    groups = [sorted([*example.mistakes, *right])] if scope == "sequence" else [[m] for m in example.mistakes]
    result = []
    for stretches in groups:
        script = Script(bounds[stretches[0][0]][0], bounds[stretches[-1][1]][1], [START], [])
        for first, last, text in stretches:
            at, end = bounds[first][0], bounds[last][1] + 1
            script.spelled.extend([*letter_ids(text), END])
            for letter in f"{text}\0":
                script.guide.append((at - script.first, end - at, first in wrong))
                at += letter != " "
        result.append(script)
    return result
