"""Errors, and right sentences that look like errors, of which the real pairs and the clean sample hold too few."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

from ..data.small_words import SMALL_WORDS
from ..lexicon.lexicon import Lexicon
from ..words import is_checked, split_words
from .texts import TextPair

_OF_EACH, _OF_EACH_NOUN = 150, 5
# The corpus has few lines in which "in to" or "on to" is rightly written apart.
_OF_PARTICLES = 80
_APART, _TOGETHER = re.compile(r" (in|on) to "), re.compile(r" (in|on)to ")
# The plural of an uncountable noun is at least this many times rarer than the noun.
_RARE_PLURAL = 200
_NOUN = re.compile(
    r"\b(?:[Tt]he|[Aa]ll|some|more|any|our|your|their) ([a-z]{5,}) (?:of|in|on|for|from|about|that|and)\b"
)
# What may stand for a variable: these letters, and the placeholder.
_VARIABLES = frozenset("bcijkmnxyz\ufffc")


def _changed(line: str, weigh: Callable[[str], float], change: Callable[[str], str], random: Random) -> str | None:
    """Changes one word that has a space after it. None means that no word has any weight."""
    words = [word for word in split_words(line) if line[word.end : word.end + 1] == " " and weigh(word.text)]
    if not words:
        return None
    [word] = random.choices(words, [weigh(own.text) for own in words])
    return line[: word.start] + change(word.text) + line[word.end :]


def _with_plurals(lines: Sequence[str], lexicon: Lexicon) -> list[TextPair]:
    """Each uncountable noun takes part only a few times, or "information" would be in most pairs."""
    by_noun: dict[str, list[TextPair]] = {}
    for line in lines:
        for noun in _NOUN.finditer(line):
            if 0 < lexicon.uses(f"{noun[1]}s") * _RARE_PLURAL < lexicon.uses(noun[1]):
                by_noun.setdefault(noun[1], []).append((f"{line[: noun.end(1)]}s{line[noun.end(1) :]}", line))
    return [pair for pairs in by_noun.values() for pair in pairs[:_OF_EACH_NOUN]]


def rare_cases(sample: Sequence[str], all_lines: Sequence[str], lexicon: Lexicon, random: Random) -> list[TextPair]:
    """The words to change are drawn from `sample`, and the nouns and prepositions are looked for in `all_lines`."""
    short = [line for line in all_lines if len(line) < 400]

    def changed(weigh: Callable[[str], float], change: Callable[[str], str]) -> list[TextPair]:
        made = ((_changed(line, weigh, change, random), line) for line in random.sample(sample, len(sample)))
        return list(islice(((typed, line) for typed, line in made if typed), _OF_EACH))

    def holding(pattern: re.Pattern[str]) -> list[str]:
        lines = [line for line in short if pattern.search(line)]
        return random.sample(lines, min(_OF_PARTICLES, len(lines)))

    # Writers get the two articles wrong about equally often, although "an" is far rarer.
    articles = changed(lambda word: {"a": 1, "an": 6}.get(word, 0), lambda word: "an" if word == "a" else "a")
    repeats = changed(lambda word: 8 if word in SMALL_WORDS else is_checked(word), lambda word: f"{word} {word}")
    plurals = _with_plurals(short, lexicon)[:_OF_EACH]
    splits = [(_TOGETHER.sub(r" \1 to ", line, count=1), line) for line in holding(_TOGETHER)]
    variables = [typed for typed, _ in changed(_VARIABLES.__contains__, lambda _: "a")]
    return [*articles, *repeats, *plurals, *splits, *((line, line) for line in [*variables, *holding(_APART)])]
