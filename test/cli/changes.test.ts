import { describe, expect, test } from "vitest";
import { changedSpans } from "../../server/src/cli/changes";
import { writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

const changed = (former: string, text: string) => changedSpans(former, text).map((s) => text.slice(s.start, s.end));

test("finds added lines, and the places of removed ones", () => {
  expect(changed("a\nb\nc\n", "a\nb\nnew\nc\nlast")).toEqual(["new\n", "last"]);
  expect(changedSpans("a\nb\nc\n", "a\nc\n")).toEqual([{ start: 2, end: 2 }]);
});

test("does not count a byte order mark, line endings or a final newline", () => {
  expect(changed("\uFEFFa\r\nb\r\nc\r\n", "a\nb\rc")).toEqual([]);
});

test("takes a rewritten file as new", () => {
  const lines = (word: string) => Array.from({ length: 5000 }, (_, i) => `${word} ${i}\n`).join("");
  expect(changed(lines("old"), lines("new"))).toEqual([lines("new")]);
});

describe("check --changed", () => {
  const OLD = "Old teh one.\n\nOld teh two,\nwrapped over\nthree lines.\n\nOld teh three.\n";

  function repository() {
    const user = shell({ "docs/é a.md": OLD, "same.md": "Same teh.\n", "moved.md": OLD.replaceAll("Old", "Moved") });
    for (const command of ["init -b main", "add .", "commit -m first"]) user.git(command);
    return user;
  }

  test("checks the paragraphs that changed, and new files whole", async () => {
    const user = repository();
    expect(await user.found("--changed HEAD")).toEqual([]);
    writeFiles(user.folder, {
      "docs/é a.md": OLD.replace("three lines", "3 lines"),
      "new.md": "New teh.",
      "added.md": "teh",
    });
    user.git("add added.md");
    user.git("mv moved.md renamed.md");
    expect(await user.found("--changed HEAD")).toEqual(["added.md:1 teh", "docs/é a.md:3 teh", "new.md:1 teh"]);
    expect(user.asked("detect").sort()).toEqual(["New teh.", "Old teh two, wrapped over 3 lines.", "teh"]);
  });

  test("a paragraph that lost a line has changed", async () => {
    const user = repository();
    writeFiles(user.folder, { "docs/é a.md": OLD.replace("wrapped over\n", "") });
    expect(await user.found("--changed HEAD docs")).toEqual(["docs/é a.md:3 teh"]);
  });

  test("leaves out what the other branch did after this one began", async () => {
    const user = repository();
    user.git("branch topic");
    writeFiles(user.folder, { "same.md": "Mended.\n" });
    user.git("commit -am mend");
    user.git("switch topic");
    writeFiles(user.folder, { "moved.md": "Mine teh.\n" });
    user.git("commit -am mine");
    expect(await user.found("--changed main")).toEqual(["moved.md:1 teh"]);
  });

  test("compares standard input with the file that it stands for", async () => {
    const found = await repository().found("--changed HEAD --stdin-filename same.md -", "Same teh.\n\nMore teh.\n");
    expect(found).toEqual(["same.md:3 teh"]);
  });

  test.each(["nowhere", "--output=x"])("refuses the ref %s in one line", async (ref) => {
    const { status, stderr } = await repository().run(`check --changed=${ref}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^misprint: --changed: git knows no commit .*\n$/)]);
  });

  test("needs a repository", async () => {
    const { status, stderr } = await shell({ "a.md": "teh" }).run("check --changed HEAD");
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^misprint: --changed: .*git.*\n$/)]);
  });
});
