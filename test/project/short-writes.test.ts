import fs, { linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { rewrite } from "../../server/src/cli/rewrite";
import { makeWorkspace } from "../support/workspace";

/** Makes each write a short one of two bytes. Those whose number `fails` picks meet a full disk. */
function shortenWrites(fails: (count: number) => boolean): void {
  const { writeSync } = fs;
  let count = 0;
  const short = (file: number, bytes: Buffer, offset: number, length: number) => {
    if (fails(++count)) throw Object.assign(new Error("no space"), { code: "ENOSPC" });
    return writeSync(file, bytes, offset, Math.min(length, 2));
  };
  const spy = vi.spyOn(fs, "writeSync").mockImplementation(short as typeof writeSync);
  onTestFinished(() => spy.mockRestore());
}

const contents = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

type Made = ReturnType<typeof makeWorkspace>;
const fixTo = (after: string) => (made: Made) => rewrite(join(made.root, "a.md"), "ofthe day", after);
const addWord = ({ workspace }: Made) => workspace.addWord("project", "wrold");
const ignore = ({ workspace, root }: Made) => workspace.ignore([{ path: join(root, "b.md"), place: "[wrold]" }]);

describe.each([
  ["a document", "a.md", "ofthe day", fixTo("of the day"), "of the day"],
  ["a word list", ".misprint-words", "kept\n", addWord, "kept\nwrold\n"],
  ["a new word list", ".misprint-words", undefined, addWord, "wrold\n"],
  ["the ignore file", ".misprint-ignore", "a.md: [kept]\n", ignore, "a.md: [kept]\nb.md: [wrold]\n"],
  ["a new ignore file", ".misprint-ignore", undefined, ignore, expect.stringMatching(/^#.*\nb.md: \[wrold\]\n$/)],
])("%s", (_, name, before, write, after) => {
  const files = before === undefined ? {} : { [name]: before };

  test("is written whole in spite of short writes", async () => {
    const made = makeWorkspace(files);
    shortenWrites(() => false);
    await write(made);
    expect(contents(made.root)).toEqual({ [name]: after });
  });

  test("stays as it was when the disk fills up", async () => {
    const made = makeWorkspace(files);
    shortenWrites((count) => count > 2);
    await expect(async () => write(made)).rejects.toThrow(/the disk is full|no space/);
    expect(contents(made.root)).toEqual(files);
  });
});

describe.each(["of the day", "the day"])("a file with two hard links that becomes %j", (after) => {
  const writesPerCopy = Math.ceil(after.length / 2);
  function linked() {
    const made = makeWorkspace({ "a.md": "ofthe day" });
    linkSync(join(made.root, "a.md"), join(made.root, "b.md"));
    return made;
  }

  test("stays as it was, whichever write fails", () => {
    for (let failing = 1; failing <= 2 * writesPerCopy; failing++) {
      const made = linked();
      shortenWrites((count) => count === failing);
      expect(() => fixTo(after)(made)).toThrow("no space");
      vi.restoreAllMocks();
      expect(contents(made.root)).toEqual({ "a.md": "ofthe day", "b.md": "ofthe day" });
    }
  });

  test("keeps its new text beside it if even the old one cannot be put back", () => {
    const made = linked();
    shortenWrites((count) => count > writesPerCopy + 2);
    expect(() => fixTo(after)(made)).toThrow(/the disk is full; its whole new text is in .*\.tmp$/);
    expect(Object.values(contents(made.root))).toContain(after);
  });
});
