import { expect, test, vi } from "vitest";
import { Checker } from "../../server/src/check/checker";
import { isOwnFile } from "../../server/src/project/lists/writing";
import { Workspace } from "../../server/src/project/workspace";
import { FAKE_MODELS, FakeSpeller, fakeDictionary } from "../support/fakes";

const watched = vi.hoisted((): string[] => []);
vi.mock("node:path", async (original) => (await original<typeof import("node:path")>()).win32);
// No test may look for a real share.
vi.mock("node:fs", async (original) => ({ ...(await original<object>()), existsSync: () => false }));
vi.mock("../../server/src/project/disk/watcher", () => ({
  Watcher: class {
    add(folder: string) {
      if (watched.push(folder) > 100) throw new Error("endless");
    }
  },
}));

test("the root of a network share can be the workspace", () => {
  const checker = new Checker({ speller: new FakeSpeller(), dictionary: fakeDictionary, models: FAKE_MODELS });
  new Workspace(checker, { folders: ["\\\\nas\\thesis"], onChange() {} }).open({ path: "\\\\nas\\thesis\\one\\a.md" });
  expect(watched).toEqual(["\\\\nas\\thesis\\one", "\\\\nas\\thesis\\"]);
});

test.each([".git", ".GIT", ".Git.", "GIT~1"])("%s is git's folder", (name) => {
  expect(isOwnFile("C:\\work", `C:\\work\\${name}\\config`)).toBe(false);
  expect(isOwnFile("C:\\work", `C:\\work\\${name}hub\\a.md`)).toBe(true);
});
