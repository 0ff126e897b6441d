import { expect, test } from "vitest";
import { columnsOf } from "../../server/src/prose/adapters/columns";

// The values are those of `docutils.utils.column_width`.
test.each([
  ["cafe\u0301", 4],
  ["日本", 4],
  ["© ™", 3],
  ["⚠\uFE0F", 2],
  ["👩\u200D💻", 5],
  ["a\u200Bb", 3],
  ["कुत्ता", 5],
  ["𠀀", 2],
])("%j takes %i columns", (text, columns) => expect(columnsOf(text)).toBe(columns));
