import { expect, test } from "vitest";
import { WordList } from "../../server/src/check/vocabulary/word-list";
import { splitWords } from "../../server/src/text/words";

test.each([
  ["!github -> GitHub", "GitHub, github, GitHub's, Github and GITHUB", ["github", "Github"]],
  ["!open source -> Open Source", "Open Source or Open source", ["Open source"]],
])("%j does not forbid its own replacement", (entry, text, forbidden) => {
  const found = new WordList([entry]).forbiddenIn(splitWords(text));
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(forbidden);
});
