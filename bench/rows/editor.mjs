import { setTimeout } from "node:timers/promises";
import { Editor } from "../client.mjs";
import { bareCalls, bareDetection } from "../core.mjs";
import { makeFolder } from "../folders.mjs";
import { inTurns, quantile, time } from "../measure.mjs";
import { cspell } from "../programs.mjs";
import { probe, withMacros } from "../texts.mjs";

/** The server checks edits together when they come closer than 50 ms. */
const PAUSE_MS = 70;
const FORMATS = { md: "Markdown", tex: "LaTeX", rst: "reStructuredText", typ: "Typst", adoc: "AsciiDoc" };

function openWithProbe(editor, name, blocks) {
  const middle = blocks.length >> 1;
  return editor.open(name, blocks.toSpliced(middle, 0, probe()), middle);
}

async function afterPause(measure) {
  await setTimeout(PAUSE_MS);
  return measure();
}

const editIn = (document) => () => afterPause(() => document.replace(probe()));
/** It pauses too, so that it finds the processor as cold as an edit does. */
const bareProbe = () => afterPause(() => bareDetection(probe()));

export async function* edit({ texts, scaled }) {
  const editor = await Editor.start();
  const size = scaled(300);
  const documents = { large: texts.inEachFormat(1000 * size), small: texts.inEachFormat(3000) };
  const cases = Object.entries(FORMATS).map(([extension, format]) => [extension, format, (blocks) => blocks]);
  for (const [extension, format, dressed] of [...cases, ["tex", "LaTeX with its own macros", withMacros]]) {
    const open = (name) =>
      editor.checked(openWithProbe(editor, `${name} ${format}.${extension}`, dressed(documents[name][extension])));
    const [large, small] = [await open("large"), await open("small")];
    const [value, inSmall, bare] = await inTurns(scaled(31), editIn(large), editIn(small), bareProbe);
    const work = `Edit to diagnostics, ${size} kB of ${format}`;
    yield { work, value, beside: "in 3 kB", base: inSmall, limit: 1.5 };
    yield { work, value, beside: "bare detector", base: bare, limit: 3 };
  }
  await editor.stop();
}

export async function* busy({ texts, scaled }) {
  const editor = await Editor.start();
  const small = await editor.checked(openWithProbe(editor, "small.md", texts.blocks("md", 3000)));
  const [quiet] = await inTurns(scaled(11), editIn(small));

  async function longWait(document, isBusy) {
    const waits = [];
    do waits.push(await editIn(document)());
    while (isBusy() && waits.length < scaled(31));
    return quantile(waits, 0.9);
  }

  const lines = texts.denseLines.slice(0, scaled(150));
  const dense = await editor.checked(editor.open("dense.md", lines));
  // Loading a model is one long call, which comes once.
  await small.quickFixes();
  let isFixing = true;
  const fixing = dense.fixAll().finally(() => (isFixing = false));
  const duringFixAll = await longWait(small, () => isFixing);
  await fixing;

  const blocks = texts.blocks("md", scaled(300_000));
  const large = openWithProbe(editor, "large.md", blocks);
  await large.published(false);
  const duringCheck = await longWait(large, () => !editor.hasChecked(large));
  await editor.stop();

  for (const [during, value, paragraphs] of [
    [`the first check of ${scaled(300)} kB`, duringCheck, blocks],
    ["fix-all", duringFixAll, lines],
  ]) {
    const longest = paragraphs.reduce((a, b) => (b.length > a.length ? b : a));
    const [call] = await inTurns(3, async () => Math.max(...(await bareCalls(`${probe()} ${longest}`))));
    const work = `Edit during ${during}, 90th percentile`;
    yield { work, value, beside: "a quiet edit and one long model call", base: quiet + call, limit: 1 };
  }
}

/** Milliseconds from starting the server in a folder to the first diagnostic of its page.md. */
async function firstDiagnostic(folder, blocks) {
  let editor;
  const elapsed = await time(async () => {
    editor = await Editor.start(folder);
    await editor.open("page.md", blocks).published();
  });
  await editor.stop();
  return elapsed;
}

export async function* start({ texts, scaled }) {
  const blocks = [probe(), ...texts.blocks("md", 800)];
  const folder = makeFolder({ "page.md": blocks.join("\n\n") });
  const [value, base] = await inTurns(
    scaled(7),
    () => firstDiagnostic(folder, blocks),
    () => cspell(folder),
  );
  yield { work: "Start to first diagnostic, 1 kB", value, beside: "cspell", base, limit: 0.5 };
}

export async function* project({ texts, scaled }) {
  const blocks = [probe(), ...texts.blocks("md", 800)];
  const file = { "page.md": blocks.join("\n\n") };
  const folders = [makeFolder({ ...texts.project(scaled(3000)), ...file }), makeFolder(file)];
  const [value, base] = await inTurns(scaled(5), ...folders.map((folder) => () => firstDiagnostic(folder, blocks)));
  yield { work: `Start to first diagnostic among ${scaled(3000)} files`, value, beside: "alone", base, limit: 1.2 };
}

export async function* typing({ texts, scaled }) {
  const editor = await Editor.start();
  const document = await editor.checked(openWithProbe(editor, "page.md", texts.blocks("md", scaled(30_000))));
  const [value, base] = await inTurns(scaled(31), editIn(document), bareProbe);
  await editor.stop();
  yield { work: "An edit to the underline of a sure typo", value, beside: "bare detector", base, limit: 3 };
}

export async function* suggest({ texts, scaled }) {
  const editor = await Editor.start();
  const document = openWithProbe(editor, "page.md", texts.blocks("md", 3000));
  await document.published();
  await document.quickFixes();
  const ask = () => afterPause(() => document.quickFixes());
  const [, first, again, base] = await inTurns(scaled(15), editIn(document), ask, ask, bareProbe);
  await editor.stop();
  yield { work: "First suggestions for a word", value: first, beside: "bare detector", base, limit: 5 };
  yield { work: "The same suggestions again", value: again, beside: "the first time", base: first };
}
