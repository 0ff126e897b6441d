"""Prints what tree-sitter finds in the source files that standard input lists. See ../../parser.ts."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path

from comments import Parsed, sort_comment
from tree_sitter import Node
from tree_sitter_language_pack import SupportedLanguage, get_parser

EXTENSIONS: dict[SupportedLanguage, str] = {
    "bash": "sh bash",
    "c": "c",
    "cpp": "h cc cpp hpp",
    "csharp": "cs",
    "go": "go",
    "java": "java",
    "javascript": "js mjs jsx",
    "kotlin": "kt kts",
    "php": "php",
    "python": "py",
    "r": "r",
    "ruby": "rb",
    "rust": "rs",
    "sql": "sql",
    "svelte": "svelte",
    "swift": "swift",
    "toml": "toml",
    "tsx": "tsx",
    "typescript": "ts",
    "vue": "vue",
    "yaml": "yaml yml",
}
LANGUAGES = {extension: name for name, extensions in EXTENSIONS.items() for extension in extensions.split()}
CODE_ELEMENT = re.compile(r"<(?:code|pre|kbd|samp|var|style|script|svg|textarea)\b|<[^<>]*translate=.no")
# The grammar of C# gives no node for a comment right under "#else".
COMMENT_IN_ELSE = re.compile(r"(?<=#else)(?:\s*//.*)+")
TEXT_ATTRIBUTE = re.compile(r"""(?:alt|title|placeholder|aria-label)=["']""")


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def is_comment(node: Node, language: str) -> bool:
    if language == "python" and node.type == "string" and node.parent:
        return node.parent.type in ("expression_statement", "block", "module") and text_of(node)[0] in "\"'rRuU"
    return node.is_named and (node.type.endswith("comment") or node.type == "marginalia")


def is_shown(node: Node) -> bool:
    """Whether no element around some text holds code."""
    around = node.parent
    while around:
        if around.type.endswith("element") and CODE_ELEMENT.match(text_of(around.children[0])):
            return False
        around = around.parent
    return True


def read(source: bytes, language: SupportedLanguage, parsed: Parsed) -> None:
    has_pages = language in ("vue", "svelte")
    comment: list[str] = []
    position = 0
    waiting = [get_parser(language).parse(source).root_node]
    while waiting:
        node = waiting.pop()
        if node.is_error or node.is_missing:
            parsed.errors.append("syntax error")
        is_text = node.type == "jsx_text" or (has_pages and node.type == "text")
        is_attribute = node.type in ("jsx_attribute", "attribute") and TEXT_ATTRIBUTE.match(text_of(node))
        is_script = has_pages and node.type == "raw_text" and node.parent and node.parent.type == "script_element"
        # The grammars of C leave the rest of a directive's line in one piece, with its comment.
        tail = (node.text or b"").find(b"//") if node.type == "preproc_arg" else -1
        is_note = is_comment(node, language) or tail >= 0
        start = node.start_byte + max(0, tail)
        if not (is_note or is_attribute or is_script or (is_text and is_shown(node))):
            waiting.extend(reversed(node.children))
            continue
        # All that lies between comments and texts is compared byte for byte.
        between = source[position:start].decode()
        position = node.end_byte
        if language == "csharp":
            between = COMMENT_IN_ELSE.sub("", between)
        if between.strip() or between.count("\n") > 1 or not is_note:
            sort_comment(comment, between, parsed)
            comment = []
        parsed.markup.append(f"{between}<{node.type}>")
        if is_note:
            comment.extend(source[start:position].decode().splitlines())
        elif is_script:
            read(node.text or b"", "typescript", parsed)
        else:
            parsed.prose.append(text_of(node).partition("=")[2] if is_attribute else text_of(node))
    rest = source[position:].decode()
    sort_comment(comment, rest, parsed)
    parsed.markup.append(rest)


def main() -> None:
    results = {}
    for file in json.load(sys.stdin):
        path = Path(sys.argv[1], file)
        parsed = Parsed()
        read(path.read_text("utf-8-sig", "replace").encode(), LANGUAGES[path.suffix[1:].lower()], parsed)
        results[file] = asdict(parsed)
    json.dump(results, sys.stdout)


main()
