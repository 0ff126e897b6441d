import { readFileSync } from "node:fs";
import { extract } from "../../server/src/prose/formats";

export function paragraphsOfLongDocument(): string[] {
  const source = readFileSync(new URL("../fixtures/long-document.md", import.meta.url), "utf8");
  return extract(source, "markdown").paragraphs.map(({ text }) => text);
}
