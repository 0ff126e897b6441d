"""Where sentences start. The rule is that of the server's `startsSentence`, by which it cuts its windows."""

from collections.abc import Sequence

from ..words import Word, is_lower, split_words


def may_end_sentence(word: str) -> bool:
    return "." in word or "!" in word or "?" in word


def may_start_sentence(word: str) -> bool:
    return not is_lower(word[:1])


def starts_sentence(words: Sequence[Word], index: int) -> bool:
    """Whether one sentence ends before this word, and a space parts the two."""
    before, word = words[index - 1], words[index]
    return index > 0 and word.start > before.end and may_end_sentence(before.text) and may_start_sentence(word.text)


def sentence_offsets(paragraph: str) -> list[int]:
    """The offset of each sentence but the first."""
    words = split_words(paragraph)
    return [word.start for index, word in enumerate(words) if starts_sentence(words, index)]
