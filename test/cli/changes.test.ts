import { expect, test } from "vitest";
import { changedSpans } from "../../server/src/cli/changes";

const changed = (former: string, text: string) => changedSpans(former, text).map((s) => text.slice(s.start, s.end));

test("finds added lines, and the places of removed ones", () => {
  expect(changed("a\nb\nc\n", "a\nb\nnew\nc\nlast")).toEqual(["new\n", "last"]);
  expect(changedSpans("a\nb\nc\n", "a\nc\n")).toEqual([{ start: 2, end: 2 }]);
});

test("does not count a byte order mark, line endings or a final newline", () => {
  expect(changed("\uFEFFa\r\nb\r\nc\r\n", "a\nb\rc")).toEqual([]);
});

test("takes a rewritten file as new", () => {
  const lines = (word: string) => Array.from({ length: 5000 }, (_, i) => `${word} ${i}\n`).join("");
  expect(changed(lines("old"), lines("new"))).toEqual([lines("new")]);
});
