import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Editor } from "../client.mjs";
import { probe } from "../texts.mjs";

const MS_PER_TICK = 10;
/** Edits take turns among these, so that each is checked rather than merged with the next. */
const OPEN_DOCUMENTS = 20;
const IDLE_MS = 120_000;

/** The server's process and its children, from Linux's /proc. */
function processesOf({ server }) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
          .replace(/^.*\) /s, "")
          .split(" ")
          .map(Number);
        if (![Number(pid), fields[1]].includes(server.pid)) return [];
        const [, kB] = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
        // Its own time, and that of its children that have ended.
        const ticks = fields[11] + fields[12] + fields[13] + fields[14];
        return [{ MB: (kB * 1024) / 1e6, ms: ticks * MS_PER_TICK }];
      } catch {
        return [];
      }
    });
}

function total(editor, unit) {
  return processesOf(editor).reduce((sum, used) => sum + used[unit], 0);
}

/** The quick fixes of a spacing error load the corrector, the whitespace model and the judge. */
async function startWithAllModels() {
  const editor = await Editor.start();
  const document = editor.open("spacing.md", [`Most ofthe pages were read. ${probe()}`]);
  await document.published();
  await document.quickFixes();
  return editor;
}

export async function* memory({ texts, scaled }) {
  if (process.platform !== "linux") return console.error("The memory rows need Linux.");
  const editor = await startWithAllModels();
  const documents = [];
  for (let index = 0; index < OPEN_DOCUMENTS; index++) {
    documents.push(await editor.checked(editor.open(`${index}.md`, ["Title", ...texts.blocks("md", scaled(2000))])));
  }
  let edits = 0;
  const editInTurn = async (document) => {
    while (edits < scaled(3000)) {
      await document.replace(`We ${++edits % 10 ? "receive" : "recieve"} ${edits} letters.`, false);
    }
  };
  await Promise.all(documents.map(editInTurn));
  await editor.checked(documents[0]);
  const [whileTyping, before] = [total(editor, "MB"), total(editor, "ms")];
  await setTimeout(IDLE_MS);
  const [whenIdle, used] = [total(editor, "MB"), total(editor, "ms") - before];
  await editor.stop();

  const budget = { unit: "MB", beside: "the budget", limit: 1 };
  yield { work: "Memory of all processes while typing, all models loaded", value: whileTyping, base: 700, ...budget };
  yield { work: "The same after two idle minutes", value: whenIdle, base: 450, ...budget };
  yield { work: "Processor time in those minutes", value: used, beside: "the time waited", base: IDLE_MS, limit: 0.01 };
}

export async function* idle() {
  if (process.platform !== "linux") return console.error("The idle row needs Linux.");
  const editor = await startWithAllModels();
  const began = performance.now();
  const minutes = () => (performance.now() - began) / 60_000;
  while (processesOf(editor).length > 1 && minutes() < 12) await setTimeout(1000);
  const value = minutes();
  await editor.stop();
  yield {
    work: "Idle time until the model process exits",
    value,
    unit: "min",
    beside: "the plan",
    base: 10,
    limit: 1.01,
  };
}
