import type { Input, Tree } from "@lezer/common";
import { parser as commonMark, Strikethrough, Table, TaskList } from "@lezer/markdown";
import type { Reader } from "../blocks";
import { enforceLimit } from "../limits";
import type { Lookahead } from "../lookahead";
import { blockSyntax, DEEPEST, type Place } from "./block-syntax";
import { readFrontMatter } from "./front-matter";
import { inlineSyntax } from "./inline-syntax";
import { EmbeddedLatex } from "./latex";
import { TreeWalker } from "./walker";

/**
 * What follows the end of a block, from the last line's break on. A line in the first column closes every list, so
 * parsing can start afresh there.
 */
const NEXT_BLOCK = /\n\s*\n(?=\S)|\n(?=(?:[-*+]|\d{1,9}[.)]|#{1,6}) )/y;

const BULLET = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=\s)|\[\^[^\]\s]{1,100}\]:)/y;
const MARK = /[|*_~`[<>&\\${^]/g;

export function markdownReader(ahead: Lookahead, format: "markdown" | "mdx"): Reader {
  const place: Place = {
    ahead,
    mdx: format === "mdx",
    latex: new EmbeddedLatex(ahead),
    blockStart: 0,
    directiveEnds: new Map(),
    closingLines: new Set(),
    guessed: [],
    openUntil: 0,
  };
  const parser = commonMark.configure([Table, TaskList, Strikethrough, inlineSyntax(place.mdx), blockSyntax(place)]);
  return {
    key: format,
    read(start, out, first) {
      const frontMatterEnd = first ? readFrontMatter(ahead, start, out) : undefined;
      if (frontMatterEnd) return frontMatterEnd;
      place.blockStart = place.openUntil = start;
      place.directiveEnds.clear();
      place.closingLines.clear();
      const parse = parser.startParse(linesFrom(ahead, start));
      let end = ahead.source.length;
      let tree: Tree | null;
      for (tree = parse.advance(); !tree; tree = parse.advance()) {
        const lineBreak = start + parse.parsedPos - 1;
        const next = lineBreak < place.openUntil ? lineBreak : ahead.skip(NEXT_BLOCK, lineBreak);
        if (next === lineBreak) continue;
        end = next;
        parse.stopAt(parse.parsedPos - 1);
      }
      new TreeWalker(place, out).walk(tree);
      for (const span of place.guessed.splice(0)) if (span.start < end) out.guess(span.start, span.end);
      return end;
    },
  };
}

function linesFrom(ahead: Lookahead, start: number): Input {
  const read = (from: number, to: number) => ahead.source.slice(start + from, start + to);
  let lines = 0;
  let marks = 0;
  let counted = 0;
  return {
    length: ahead.source.length - start,
    lineChunks: true,
    chunk(from) {
      const line = read(from, ahead.lineEnd(start + from) - start);
      if (from >= counted) {
        // Lezer holds a node for each of them until the block ends.
        let bullets = 0;
        while (BULLET.test(line) && bullets < DEEPEST) bullets++;
        BULLET.lastIndex = 0;
        lines += Math.max(1, bullets);
        while (MARK.test(line)) marks++;
        enforceLimit("linesInBlock", lines);
        enforceLimit("marksInBlock", marks);
        counted = from + line.length + 1;
      }
      return closeTableRule(line);
    },
    read,
  };
}

/** Lezer sees no table where white space follows the last pipe of its rule. */
function closeTableRule(line: string): string {
  const rule = line.trimEnd();
  return rule.endsWith("|") && /^[-|:>\s]+$/.test(rule) && /--|\|[\s:]*-/.test(rule)
    ? `${rule.slice(0, -1).padEnd(line.length - 1)}|`
    : line;
}
