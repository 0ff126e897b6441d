"""Subword tokens, word by word. The twin of server/src/spelling/encoder/tokens.ts."""

from functools import lru_cache

from tokenizers import Tokenizer

from ..errors import InputError
from ..words import PLACEHOLDER

# Tokens that the encoder reads at once, without the two at the ends.
WINDOW = 126
TOKENS_PER_WORD = 12
_SPECIAL_TOKENS = ("<s>", "</s>", "<pad>", "<mask>")


class Tokens:
    def __init__(self, definition: str) -> None:
        self.definition = definition
        self._tokenizer = Tokenizer.from_str(definition)
        self.vocabulary = vocabulary = self._tokenizer.get_vocab()
        if missing := [name for name in _SPECIAL_TOKENS if name not in vocabulary]:
            raise InputError(f"the tokenizer has no {missing[0]} token")
        self.start, self.end, self.pad, self.mask = (vocabulary[name] for name in _SPECIAL_TOKENS)
        self.of = lru_cache(1 << 18)(self._of)

    def _of(self, text: str, spaced: bool) -> list[int]:
        # The encoder never saw U+FFFC, but it knows what to make of a variable's name.
        text = " " * spaced + text.replace(PLACEHOLDER, "X")
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids[:TOKENS_PER_WORD]
