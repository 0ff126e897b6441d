import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { bareDetection } from "../core.mjs";
import { makeFolder } from "../folders.mjs";
import { inTurns } from "../measure.mjs";
import { cspell, harper, misprint } from "../programs.mjs";

const BARE_CHECK = "check --no-suggestions --no-cache";

function kilobytes(texts) {
  return Math.round(Buffer.byteLength(texts.join("")) / 1000);
}

export async function* check({ texts, scaled }) {
  const all = Object.entries(texts.documents);
  const documents = Object.fromEntries(all.slice(0, scaled(all.length)));
  const cwd = makeFolder(documents);
  const [atLow, atNormal, base] = await inTurns(
    scaled(3),
    () => misprint(`${BARE_CHECK} --sensitivity low`, { cwd }),
    () => misprint(BARE_CHECK, { cwd }),
    () => cspell(cwd),
  );
  const size = `${Object.keys(documents).length} documents, ${kilobytes(Object.values(documents))} kB`;
  yield { work: `A first check at \`low\`, ${size}`, value: atLow, beside: "cspell", base, limit: 2.5 };
  yield { work: "The same at `normal`, with the judge", value: atNormal, beside: "cspell", base, limit: 8 };
}

/** Harper reads no LaTeX, and would take minutes for as much Markdown as `check` has. */
export async function* besideHarper({ texts, scaled }) {
  const page = texts.blocks("md", scaled(30_000)).join("\n\n");
  const cwd = makeFolder({ "page.md": page });
  const [value, base] = await inTurns(
    scaled(3),
    () => misprint(BARE_CHECK, { cwd }),
    () => harper(page),
  );
  const work = `A first check at \`normal\`, ${kilobytes([page])} kB of Markdown`;
  yield { work, value, beside: "harper.js", base, limit: 0.6 };
}

/** A commit that adds a paragraph to each of three files, which the hook has seen before. */
export async function* hook({ texts, scaled }) {
  const names = ["a.md", "b.md", "c.tex"];
  const files = names.map((name) => [name, texts.blocks(name.slice(2), scaled(10_000)).join("\n\n")]);
  const place = { cwd: makeFolder(Object.fromEntries(files)), home: makeFolder() };
  const run = () => misprint(`check --sensitivity low -- ${names.join(" ")}`, place);
  const afterEdits = () => {
    for (const name of names) appendFileSync(join(place.cwd, name), `\n\n${texts.blocks(name.slice(2), 1).at(-1)}\n`);
    return run();
  };
  await run();
  const [value, base] = await inTurns(scaled(7), afterEdits, () => cspell(place.cwd));
  yield { work: "A hook at `low`, on three changed files", value, beside: "cspell", base, limit: 0.7 };
}

export async function* high({ texts, scaled }) {
  const blocks = [];
  for (let words = 0; words < scaled(100_000); words += blocks.at(-1).split(/\s+/).length) {
    blocks.push(texts.blocks("md", 1).at(-1));
  }
  const cwd = makeFolder({ "book.md": blocks.join("\n\n") });
  yield {
    work: `A first check at \`high\`, ${scaled(100_000).toLocaleString("en")} words`,
    value: await misprint(`${BARE_CHECK} --sensitivity high`, { cwd }),
    beside: "at `normal`",
    base: await misprint(BARE_CHECK, { cwd }),
    limit: 8,
  };
}

export async function* detect({ texts, scaled }) {
  // Misprint answers a repeated line from its cache.
  const lines = [...new Set(texts.denseLines.slice(0, scaled(texts.denseLines.length)))];
  const bare = async () => {
    let sum = 0;
    for (const line of lines) sum += await bareDetection(line);
    return sum;
  };
  const [value, base] = await inTurns(scaled(3), () => misprint("detect", { input: lines.join("\n") }), bare);
  const work = `\`detect\`, ${kilobytes(lines)} kB dense with errors`;
  yield { work, value, beside: "bare ONNX Runtime", base, limit: 1.3 };
}

export async function* cache({ texts, scaled }) {
  const place = { cwd: makeFolder(texts.project(scaled(500))), home: makeFolder() };
  const base = await misprint("check", place);
  const [value] = await inTurns(scaled(3), () => misprint("check", place));
  yield { work: `\`check\` again, ${scaled(500)} files unchanged`, value, beside: "first run", base, limit: 0.15 };
}

export async function* growth({ texts, scaled }) {
  const document = (size) => ({ "book.md": texts.blocks("md", size).join("\n\n") });
  const timeOn = (files) => misprint(BARE_CHECK, { cwd: makeFolder(files) });
  const size = scaled(20);
  yield {
    work: `Ten times the document, ${10 * size} kB`,
    value: await timeOn(document(10_000 * size)),
    beside: `${size} kB`,
    base: await timeOn(document(1000 * size)),
    limit: 11,
  };
  yield {
    work: `Ten times the files, ${10 * size}`,
    value: await timeOn(texts.project(10 * size)),
    beside: `${size} files`,
    base: await timeOn(texts.project(size)),
    limit: 11,
  };
}
