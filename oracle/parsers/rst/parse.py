"""Builds a folder with Sphinx, and prints the prose, markup and warnings of each file that standard input lists.

The project's conf.py is not run, so its own directives and roles are unknown, and nothing in them may change.
"""

import io
import json
import re
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from unittest.mock import patch

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective, docutils_namespace, patch_docutils

SETTINGS = {
    "extensions": [
        *(f"sphinx.ext.{name}" for name in ("autosectionlabel", "doctest", "graphviz", "todo")),
        "sphinx_design",
    ],
    # An unknown directive stays in the tree only as the text of its warning.
    "keep_warnings": True,
    "smartquotes": False,
    "todo_include_todos": True,
    "suppress_warnings": ["autosectionlabel.*", "toc.not_included"],
}
# These would import or evaluate their argument, or belong to one of several rival extensions for tabs.
REPLACED_DIRECTIVES = (
    "ifconfig automodule autoclass autofunction automethod autoattribute autodata autoexception tabs tab group-tab"
)
NOT_PROSE = (
    nodes.FixedTextElement,
    nodes.literal,
    nodes.math,
    nodes.raw,
    nodes.problematic,
    nodes.label,
    nodes.citation,
    nodes.citation_reference,
    nodes.footnote_reference,
    nodes.field_name,
    nodes.option_group,
    nodes.classifier,
    nodes.docinfo,
    addnodes.desc_signature,
    addnodes.literal_emphasis,
    addnodes.literal_strong,
)
PROSE_ATTRIBUTES = {"alt", "caption", "rawcaption", "rawentries", "entries", "title"}
# These are made from the text, as a heading's id is. A reference that loses its target gives a warning.
DERIVED_ATTRIBUTES = {"ids", "names", "dupnames", "backrefs", "refid", "name", "source", "line", "colwidth"}


@dataclass
class Parsed:
    prose: list[str] = field(default_factory=lambda: [""])
    optional: list[str] = field(default_factory=list)
    markup: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class BodyOnly(SphinxDirective):
    """A directive whose argument and options are markup, and whose body is read as usual."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        head = self.content.data.index("") if "" in self.content.data else len(self.content)
        lines = self.content.data[:head]
        synopsis = [line for line in lines if line.lstrip().startswith(":synopsis:")]
        body = nodes.container(argument=[line for line in lines if line not in synopsis], caption=synopsis)
        self.state.nested_parse(self.content[head:], self.content_offset + head, body)
        return [body]


def is_generated(node: nodes.Element) -> bool:
    """Whether Sphinx wrote it, as it does a table of contents, "Added in version" and most warnings."""
    if isinstance(node, nodes.system_message):
        return bool(node["level"] < 2) or not any(isinstance(child, nodes.literal_block) for child in node.children)
    return bool({"contents", "versionmodified"} & set(node["classes"]))


def visit(node: nodes.Node, parsed: Parsed) -> None:
    if not isinstance(node, nodes.Element):
        parsed.prose[-1] += node.astext()
        return
    if is_generated(node):
        return
    parsed.markup.append(f"<{node.tagname}>")
    for name, value in sorted(node.attributes.items()):
        if name in PROSE_ATTRIBUTES:
            parsed.optional.append(str(value))
        elif name == "classes":
            # An admonition gets a class that is made from its title.
            parsed.markup.extend(one for one in value if not one.startswith("admonition-"))
        elif name not in DERIVED_ATTRIBUTES and isinstance(value, str | list | int):
            parsed.markup.append(f"{name}={value}")
    if isinstance(node, (*NOT_PROSE, nodes.system_message)):
        parsed.markup.append("".join(child.astext() for child in node.children))
        parsed.prose.append("")
    elif isinstance(node, addnodes.pending_xref) and not node.get("refexplicit"):
        # Its text is its target, which is among the attributes.
        parsed.prose.append("")
    else:
        if not isinstance(node, nodes.Inline):
            parsed.prose.append("")
        for child in node.children:
            visit(child, parsed)


def parse(folder: Path, files: list[str]) -> dict[str, Parsed]:
    results = {file: Parsed() for file in files}
    warnings = io.StringIO()
    settings = {**SETTINGS, "root_doc": files[0].removesuffix(".rst")}
    with tempfile.TemporaryDirectory() as output, patch_docutils(), docutils_namespace():
        app = Sphinx(folder, None, output, output, "dummy", settings, status=None, warning=warnings)
        for name in REPLACED_DIRECTIVES.split():
            app.add_directive(name, BodyOnly, override=True)
        app.connect("doctree-read", lambda app, tree: visit(tree, results[f"{app.env.docname}.rst"]), priority=1)
        app.build()
    for line in re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue()).splitlines():
        if match := re.match(r"(.*?):[\d:]* *((?:WARNING|ERROR|CRITICAL|SEVERE): .*)", line):
            results.get(match[1].removeprefix(f"{folder}/"), results[files[0]]).errors.append(match[2])
    return results


if __name__ == "__main__":
    # The option "url" of a directive would otherwise fetch its address.
    with patch("urllib.request.OpenerDirector.open", side_effect=OSError("the oracle uses no network")):
        parsed = parse(Path(sys.argv[1]), json.load(sys.stdin))
    json.dump({file: asdict(one) for file, one in parsed.items()}, sys.stdout)
