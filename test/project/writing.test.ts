import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, makeFolder } from "../support/folder";
import { makeWorkspace } from "../support/workspace";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

describe("adding a word", () => {
  test.each([
    [undefined, "wrold\n"],
    ["# ours\nzz\naa\n", "# ours\nzz\naa\nwrold\n"],
    ["\uFEFFzz\r\naa", "\uFEFFzz\r\naa\r\nwrold\r\n"],
    ["wrold # as is", "wrold # as is"],
  ])("to %j", async (before, after) => {
    const { workspace, root, marked } = makeWorkspace(before === undefined ? {} : { ".misprint-words": before });
    await marked("Hello wrold.");
    workspace.addWord("project", "wrold", join(root, "docs/a.md"));
    expect(read(root, ".misprint-words")).toBe(after);
    expect(await marked("Hello wrold.")).toBe("Hello wrold.");
  });

  test("to the user's list makes its folder", () => {
    const { workspace, configFolder } = makeWorkspace();
    workspace.addWord("user", "casual\ninference");
    expect(read(configFolder, "misprint/words")).toBe("casual inference\n");
  });

  test.each(["", " ", "# note"])("refuses %j", (word) => {
    expect(() => makeWorkspace().workspace.addWord("project", word)).toThrow("cannot be an entry");
  });
});

describe.each([
  [".misprint-words", async ({ workspace }: ReturnType<typeof makeWorkspace>) => workspace.addWord("project", "wrold")],
  [
    ".misprint-ignore",
    ({ workspace, root }: ReturnType<typeof makeWorkspace>) =>
      workspace.ignore([{ path: join(root, "a.md"), place: "[wrold]" }]),
  ],
])("%s", (name, add) => {
  test("is left alone when read-only", async () => {
    const made = makeWorkspace({ [name]: "# ours\n" });
    chmodSync(join(made.root, name), 0o444);
    await expect(add(made)).rejects.toThrow(`Cannot add to ${join(made.root, name)}: the file is read-only`);
    expect(read(made.root, name)).toBe("# ours\n");
  });

  test.each([
    ["kept", "leads out of the project"],
    ["missing", "does not exist"],
  ])("is not written through a link to a %s file outside", async (target, cause) => {
    const made = makeWorkspace();
    const outside = makeFolder({ kept: "mine\n" });
    symlinkSync(join(outside, target), join(made.root, name));
    await expect(add(made)).rejects.toThrow(cause);
    expect([readdirSync(outside), read(outside, "kept")]).toEqual([["kept"], "mine\n"]);
  });

  test("is not written through a link into git's folder", async () => {
    const made = makeWorkspace({ ".git/config": "" });
    symlinkSync(".git/config", join(made.root, name));
    await expect(add(made)).rejects.toThrow("leads out of the project");
  });

  test("is written through a link inside the project", async () => {
    const made = makeWorkspace({ "docs/list": "" });
    symlinkSync("docs/list", join(made.root, name));
    await add(made);
    expect(read(made.root, "docs/list")).toContain("wrold");
  });
});

describe("ignoring", () => {
  async function ignoreAll(text: string, name = "a.md", files: Files = {}) {
    const made = makeWorkspace(files);
    const report = await made.check(text, name);
    await made.workspace.ignore(
      report.findings.map((finding) => ({ path: join(made.root, name), place: report.place(finding) })),
    );
    return made;
  }

  test("holds for that place in that file, whatever happens elsewhere", async () => {
    const { marked } = await ignoreAll("Then you will recieve a message soon.");
    const edited = "# New\n\nFirst this. Now you will\nrecieve a *message*, and we ⟦recieve⟧ none.";
    expect(await marked(edited, "a.md")).toBe(edited);
    expect(await marked("You will recieve a message.", "b.md")).toBe("You will ⟦recieve⟧ a message.");
  });

  test.each(["a.md", "#notes.md", "a: [b].md", "cafe\u0301/a b.md", "../outside.md"])(
    "a baseline silences every kind in %s",
    async (name) => {
      const text = "Teh. Most ofthe exper iment came form the the `x` recieve: 3 wrold’s wrold.";
      const { marked, problems } = await ignoreAll(text, name);
      expect([await marked(text, name), problems]).toEqual([text, []]);
    },
  );

  test("entries go in order, and comments and line endings stay", async () => {
    const before = "\uFEFF# ours\r\na.md: [one]\r\n\r\n# later\r\nz.md: [two]";
    const { root } = await ignoreAll("We recieve it.", "m.md", { ".misprint-ignore": before });
    expect(read(root, ".misprint-ignore")).toBe(
      "\uFEFF# ours\r\na.md: [one]\r\n\r\n# later\r\nm.md: we [recieve] it\r\nz.md: [two]\r\n",
    );
  });

  test("a line that is no entry is named, and the others hold", async () => {
    const { marked, problems } = makeWorkspace({ ".misprint-ignore": "<<<<<<< HEAD\n  a.md:  we [recieve]  it \n" });
    expect(await marked("We recieve it.", "a.md")).toBe("We recieve it.");
    expect(problems).toEqual(['.misprint-ignore: line 1 is not of the form "file: some [word] here"']);
  });

  test("waits for another writer, and takes over from a dead one", async () => {
    const { workspace, root } = makeWorkspace();
    const lock = join(root, ".misprint-ignore.lock");
    const ignore = (place: string) => workspace.ignore([{ path: join(root, "a.md"), place }]);
    mkdirSync(lock);
    const waiting = [ignore("[one]"), ignore("[two]")];
    expect(readdirSync(root)).toEqual([".misprint-ignore.lock"]);
    utimesSync(lock, 0, 0);
    await Promise.all(waiting);
    expect(read(root, ".misprint-ignore")).toMatch(/\na.md: \[one\]\na.md: \[two\]\n$/);
    expect(readdirSync(root)).toEqual([".misprint-ignore"]);
  });
});
