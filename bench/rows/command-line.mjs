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
  const [ours, atHigh, theirs] = await inTurns(
    scaled(3),
    () => misprint(BARE_CHECK, { cwd }),
    () => misprint(`${BARE_CHECK} --sensitivity high`, { cwd }),
    () => cspell(cwd),
  );
  const size = `${Object.keys(documents).length} documents, ${kilobytes(Object.values(documents))} kB`;
  yield { work: `\`${BARE_CHECK}\`, ${size}`, value: ours, beside: "cspell", base: theirs, limit: 3 };
  yield { work: "The same at `high`, without the screen", value: atHigh, beside: "cspell", base: theirs, limit: 6 };

  // Harper reads no LaTeX, and would take minutes for as much Markdown.
  const page = texts.blocks("md", scaled(30_000)).join("\n\n");
  const [value, base] = await inTurns(
    1,
    () => misprint(BARE_CHECK, { cwd: makeFolder({ "page.md": page }) }),
    () => harper(page),
  );
  yield { work: `The same on ${kilobytes([page])} kB of Markdown`, value, beside: "harper.js", base };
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
