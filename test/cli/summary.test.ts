import { expect, test } from "vitest";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test("--summary groups by word and kind, the most frequent first", async () => {
  const user = shell({ "a.md": "We recieve it.\n\nTeh wrold is in teh town.", "b.md": "It is teh end of the wrold." });
  expect(await user.run("check --summary")).toEqual({
    status: 1,
    stdout:
      '3  "teh" -> "the"          [nonword]  a.md:3 and 1 other file\n' +
      '2  "wrold" -> "world"      [nonword]  a.md:3 and 1 other file (not sure)\n' +
      '1  "recieve" -> "receive"  [nonword]  a.md:1\n',
    stderr: "Checked 2 files: 6 findings.\n",
  });
});

test.each(["--format json", "--write-baseline"])("--summary is refused with %s", async (flag) => {
  expect(await shell({ "a.md": "teh" }).run(`check --summary ${flag}`)).toMatchObject({ status: 2, stdout: "" });
});

test("a finding below the confidence of low says so before its kind", async () => {
  const { stdout } = await shell().run("check --sensitivity high -", "We recieve the wrold when he is absente.");
  expect(stdout.match(/(?<=warning: ).*/g)).toEqual([
    '"recieve" looks misspelled [nonword]',
    '"wrold" looks misspelled (not sure) [nonword]',
    '"absente" looks misspelled (only a guess) [nonword]',
  ]);
});
