"""The inflections of a word. The twin of server/src/spelling/grammar/inflections.ts."""

from collections.abc import Callable

_GROUPS = """a an|is are be|was were|has have|does do|doesn't don't|isn't aren't|wasn't weren't|hasn't haven't
be been being|this these|that those|send sent|build built|choose chose chosen|run ran|give gave given|take took taken
make made|write wrote written|know knew known|see saw seen|find found|lead led|begin began begun|get got
go goes going went gone|do doing
come came|become became|do did done|break broke broken|show showed shown|draw drew drawn|throw threw thrown
hide hid hidden|keep kept|hold held|bind bound|mean meant|spend spent|lose lost|pay paid|say said|tell told
think thought|bring brought|leave left|feel felt|meet met|understand understood|override overrode overridden
grow grew grown|fall fell fallen|speak spoke spoken|forget forgot forgotten|catch caught|teach taught|buy bought
sell sold|eat ate eaten|drive drove driven|child children|man men|woman women|person people|criterion criteria
phenomenon phenomena|analysis analyses|axis axes|basis bases|hypothesis hypotheses|parenthesis parentheses
index indices|matrix matrices|vertex vertices|life lives"""
_IRREGULAR = [group.split() for group in _GROUPS.replace("\n", "|").split("|")]
# Words that look like a regular inflection or a stem, and are neither.
_UNINFLECTED_WORDS = """the this thus his its her our out for not but all off how now was has does new even ever only
who you your she they are can may one yes less during thing nothing something news early doing going goes"""
_UNINFLECTED = frozenset(_UNINFLECTED_WORDS.split())
# How often writers put a wrong inflection with each ending.
_ENDING_WEIGHTS = {"": 1.0, "s": 1.0, "ed": 0.45, "ing": 0.25, "ly": 0.15}
_ARTICLE_WEIGHT = 6.0


def _inflections(stem: str) -> dict[str, str]:
    """Spellings that the stem might take, each with its ending."""
    consonant_y = stem[-1] == "y" and stem[-2] not in "aeiou"
    bare = stem[:-1] + "i" if consonant_y else stem.removesuffix("e")
    found = {stem: "", stem + "s": "s", bare + "ed": "ed", stem.removesuffix("e") + "ing": "ing"}
    if consonant_y or stem.endswith(("s", "x", "z", "ch", "sh", "o")):
        found[(bare if consonant_y else stem) + "es"] = "s"
    found |= {stem + stem[-1] + "ed": "ed", stem + stem[-1] + "ing": "ing", stem + "ly": "ly"}
    if consonant_y:
        found[bare + "ly"] = "ly"
    elif stem.endswith("le"):
        found[stem[:-1] + "y"] = "ly"
    return found


def inflections_of(key: str, is_word: Callable[[str], bool]) -> dict[str, float]:
    """The key's other inflections, each with how readily it is typed in its place."""
    weight = _ARTICLE_WEIGHT if key in ("a", "an") else 1.0
    found = {other: weight for group in _IRREGULAR if key in group for other in group if other != key}
    if key in _UNINFLECTED:
        return found
    for stem in dict.fromkeys([key, *(key[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y"))]):
        if len(stem) > 2 and stem not in _UNINFLECTED and is_word(stem) and key in (endings := _inflections(stem)):
            for other, ending in endings.items():
                if other != key and other not in _UNINFLECTED and is_word(other):
                    found.setdefault(other, _ENDING_WEIGHTS[ending] * _ENDING_WEIGHTS[endings[key]] ** 0.5)
    return found
