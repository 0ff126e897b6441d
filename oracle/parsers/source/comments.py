"""Sorts the lines of a comment, which tree-sitter gives as one piece of text.

Prose is a line with five plain words in a row, outside any example. Code spans, fenced code, doctests, the output of a
Go example and the C program of cgo are markup. Any other line is optional.
"""

import re
from dataclasses import dataclass, field

LEADER = re.compile(r"""^\s*(?:/\*+!?|\*+(?!/)|//+!?|#+'?|--+|[rRuU]?(?:"{3}|'{3}))? ?""")
FENCE = re.compile(r"\s*(?:```[^`]*$|[@\\](?:end)?code\b|.*</?pre>)")
CODE_SPAN = re.compile(r"``[^`]+``(?!`)|`[^`\s]+`(?!_)")
EXAMPLE = re.compile(r"\s*(?:@example|\.\. (?:code|math))|.*::$")
FIVE_WORDS = re.compile(r"(?:(?:^| )[A-Za-z][a-z']*[,.]?(?= |$)){5}")
NO_SENTENCE = re.compile(r"[;{}]$|[=|$] |\(c\)|Copyright|Author|@author|\w\(|^\s*[$>%] ")
# Tags with their names and types, the name that starts an entry, and the names inside a sentence.
NAMES = re.compile(
    r"^\s*(?:[@\\](?:t?param|throws|property)\S* +(?:\S+ (?=\$))?\S+|[@\\]\w+|:[^:]+:|\S+(?: \(.*?\))?(?::| --?) )"
    r"""|`[^`]*`|\{[^{}]*\}|<(c|code)>.*?</\1>|<[^<>]*>|\[\S+\]|\S*[a-z][A-Z]\S*|\S*[A-Z]{2}[a-z]\S*|(["'])\S+\2"""
)


@dataclass
class Parsed:
    prose: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    markup: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def sort_comment(lines: list[str], following: str, parsed: Parsed) -> None:
    """`following` is the code below the comment."""
    is_program = following.lstrip().startswith('import "C"')
    is_fenced = is_doctest = False
    example_indent: int | None = None
    for line in lines:
        text = LEADER.sub("", line).rstrip()
        indent = len(line) - len(line.lstrip()) + len(text) - len(text.lstrip())
        if example_indent is not None and text and indent <= example_indent and not lines[0].startswith("#'"):
            example_indent = None
        is_program |= bool(re.match(r"\s*// (?i:(?:unordered )?output:)", line)) and following.lstrip()[:1] == "}"
        is_doctest = bool(text) and (is_doctest or text.lstrip().startswith(">>>"))
        is_fence = bool(FENCE.match(text)) and text.count("pre>") < 2
        if is_program or is_doctest or (is_fenced and not is_fence):
            parsed.markup.append(line)
        elif is_fence or example_indent is not None or NO_SENTENCE.search(text) or not FIVE_WORDS.search(text):
            parsed.optional.append(line)
        else:
            parsed.optional.append(line)
            parsed.prose.append(NAMES.sub(" ", text))
        parsed.markup.extend(CODE_SPAN.findall(text))
        is_fenced ^= is_fence
        if EXAMPLE.match(text):
            example_indent = indent
