import { EventEmitter } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Watcher } from "../../server/src/project/disk/watcher";
import { eventually } from "../runtime/waiting";
import { makeFolder, writeFiles } from "../support/folder";

type Tell = (event: string, name: string | null) => void;
const watches = vi.hoisted(() => new Set<{ folder: string; recursive: boolean; tell: Tell }>());

vi.mock("node:fs", async (original) => ({
  ...(await original<object>()),
  watch(folder: string, { recursive }: { recursive: boolean }, tell: Tell) {
    const watch = { folder, recursive, tell };
    watches.add(watch);
    return Object.assign(new EventEmitter(), { close: () => watches.delete(watch) });
  },
}));

function onWindows() {
  const top = makeFolder({ "root/a/b/x.md": "", "root/c/y.md": "", "config/other/z": "" });
  const changes: string[][] = [];
  const watcher = new Watcher((paths) => changes.push(paths), true);
  onTestFinished(() => watcher.close());
  for (const folder of ["root/a/b", "root/a", "root", "root/later", "config/misprint"]) watcher.add(join(top, folder));
  const tell = (event: string, name: string | null) =>
    [...watches].find(({ folder }) => folder === join(top, "root"))?.tell(event, name && join(name));
  return { top, changes, tell };
}

test("on Windows a root has one watch, and a folder that only stands in for a missing one is not watched in depth", () => {
  const { top } = onWindows();
  expect([...watches]).toMatchObject([
    { folder: join(top, "root"), recursive: true },
    { folder: join(top, "config"), recursive: false },
  ]);
});

test("it tells of the folders that were asked for alone, as they were spelled", async () => {
  const { top, changes, tell } = onWindows();
  for (const name of ["c/y.md", "a/b", "A/B/x.md"]) tell("change", name);
  await eventually(() => expect(changes).toEqual([[join(top, "root/a/b/x.md")]]));
  writeFiles(top, { "root/later/m.tex": "" });
  tell("rename", "later");
  await eventually(() => expect(changes[1]).toEqual([join(top, "root/later")]));
  tell("change", "later/m.tex");
  await eventually(() => expect(changes[2]).toEqual([join(top, "root/later/m.tex")]));
  tell("change", null);
  await eventually(() => expect(changes[3]).toEqual([join(top, "root")]));
  expect([...watches].map(({ recursive }) => recursive).sort()).toEqual([false, true]);
});
