"""Prints what html5lib finds in the pages that standard input lists. See ../../parser.ts.

Django's lexer first takes out the tags of templates, whose delimiters Jinja, Liquid and Handlebars share.
"""

import json
import re
import sys
from pathlib import Path
from xml.etree.ElementTree import Element

import html5lib
from django.template.base import Lexer, TokenType

Parsed = dict[str, list[str]]

# ERB's tags, and those that run over several lines, which Django alone does not allow.
OTHER_TAGS = re.compile(r"<%.*?%>|\{\{(?:(?!\}\}).)*\n.*?\}\}|\{%(?:(?!%\}).)*\n.*?%\}", re.DOTALL)
KEY_BLOCKS = ("blocktrans", "blocktranslate")
HIDDEN_BLOCKS = ("comment", "highlight")
CODE = {"script", "style", "code", "pre", "kbd", "samp", "var", "tt", "textarea", "svg", "math"}
SHOWN_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label"}
MAY_BE_SHOWN = {"aria-description", "aria-placeholder", "aria-roledescription", "aria-valuetext", "label"}


def without_tags(source: str, parsed: Parsed) -> str:
    parsed["markup"].extend(OTHER_TAGS.findall(source))
    page = []
    block = ""
    for token in Lexer(OTHER_TAGS.sub("\ufffc", source)).tokenize():
        name = token.contents.strip("- ").partition(" ")[0] if token.token_type == TokenType.BLOCK else ""
        is_text = token.token_type == TokenType.TEXT
        # The text of a translated block is shown, and is also the key of its translations.
        if not is_text or block:
            parsed["markup"].append(token.contents)
        if block not in HIDDEN_BLOCKS:
            page.append(token.contents if is_text else "\ufffc")
        if name == f"end{block}":
            block = ""
        elif not block and name in KEY_BLOCKS + HIDDEN_BLOCKS:
            block = name
    return "".join(page)


def read(element: Element, parsed: Parsed, is_english: bool, is_code: bool) -> None:
    if not isinstance(element.tag, str):
        parsed["markup"].append(f"<!--{element.text}-->")
        return
    name = element.tag.rpartition("}")[2]
    language = element.get("lang", "\ufffc")
    is_english = is_english if "\ufffc" in language else language.startswith("en")
    is_code = is_code or name in CODE or element.get("translate") == "no"
    is_prose = is_english and not is_code
    is_description = name == "meta" and re.search(
        "description|title|alt", element.get("name") or element.get("property", "")
    )
    parsed["markup"].append(f"<{name}>")
    for key, value in element.items():
        if key in SHOWN_ATTRIBUTES:
            parsed["prose" if is_prose else "optional"].append(value)
        elif key in MAY_BE_SHOWN or (key == "content" and is_description):
            parsed["optional"].append(value)
        else:
            parsed["markup"].append(f"{key}={value}")
    # A form sends the text of an option that has no value.
    if name == "option" and element.get("value") is None:
        parsed["markup"].append(element.text or "")
    texts = parsed["prose" if is_prose else "markup"]
    texts.append(element.text or "")
    for child in element:
        read(child, parsed, is_english, is_code)
        texts.append(child.tail or "")
    parsed["markup"].append(f"</{name}>")


def main() -> None:
    results = {}
    for file in json.load(sys.stdin):
        parsed: Parsed = {"prose": [], "optional": [], "markup": []}
        source = Path(sys.argv[1], file).read_text("utf-8-sig", "replace")
        front_matter = re.match(r"---\n.*?\n---\n|", source, re.DOTALL)
        start = front_matter.end() if front_matter else 0
        parsed["markup"].append(source[:start])
        parser = html5lib.HTMLParser()
        read(parser.parse(without_tags(source[start:], parsed)), parsed, is_english=True, is_code=False)
        parsed["errors"] = [code for _, code, _ in parser.errors]
        results[file] = parsed
    json.dump(results, sys.stdout)


main()
