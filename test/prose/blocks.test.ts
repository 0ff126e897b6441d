import { expect, test } from "vitest";
import { type ParsedSource, readBlocks } from "../../server/src/prose/blocks";
import { latexContext } from "../../server/src/prose/latex/context";
import { latexReader } from "../../server/src/prose/latex/reader";
import { Lookahead } from "../../server/src/prose/lookahead";
import { markdownReader } from "../../server/src/prose/markdown/reader";

test.each([
  [
    "Markdown",
    "# Part\n\nSome *text* and $x$.\n\n- one\n- two\n\n```\ncode\n```\n\n",
    (ahead: Lookahead) => markdownReader(ahead, "markdown"),
  ],
  [
    "LaTeX",
    "\\section{Part}\nSome \\emph{text} and $x$.\n\\begin{itemize}\n\\item one\n\\end{itemize}\n\n",
    (ahead: Lookahead) => latexReader(ahead, latexContext()),
  ],
])("an edit in a long %s document reads only the blocks around it again", (_, part, reader) => {
  const read = (source: string, previous?: ParsedSource) => {
    const ahead = new Lookahead(source);
    return readBlocks(ahead, reader(ahead), previous);
  };
  const before = read(part.repeat(200));
  const after = read(part.repeat(100) + part.replace("Some", "Much more") + part.repeat(99), before);
  const kept = new Set(before.blocks);
  expect(after.blocks.filter((block) => !kept.has(block)).length).toBeLessThanOrEqual(5);
  expect(after.blocks.length).toBeGreaterThanOrEqual(400);
});
