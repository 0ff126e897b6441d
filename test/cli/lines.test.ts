import { expect, test, vi } from "vitest";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test("detect labels every word that a finding touches, and keeps empty lines", async () => {
  const input = "We (recieve) it.\n\n  The exper iment\tran \uFFFC\n \nwell-seperate the the";
  expect(await shell().run("detect", input)).toEqual({
    status: 0,
    stdout: "0 1 0\n\n0 1 1 0 0\n\n1 0 0\n",
    stderr: "",
  });
});

test("detect --sequence gives one label for each line", async () => {
  expect((await shell().run("detect --sequence", "We recieve it.\n\nFine.\n")).stdout).toBe("1\n0\n0\n");
});

test("the sensitivity counts, and the project's settings do not", async () => {
  const user = shell({ ".misprint.json": '{ "sensitivity": "high", "words": ["teh"] }' });
  expect((await user.run("detect", "teh affect of it")).stdout).toBe("1 0 0 0\n");
  expect((await user.run("detect --sensitivity high", "teh affect of it")).stdout).toBe("1 1 0 0\n");
});

test("correct applies first suggestions, with one call for a line", async () => {
  const user = shell();
  const { stdout, status } = await user.run("correct --beam 2", "Teh  `seperate` qx, ofthe day\n\nFine.\n");
  expect([stdout, status]).toEqual(["The  `separate` qx, of the day\n\nFine.\n", 0]);
  expect([user.asked("suggest").length, user.asked("repair")]).toEqual([1, []]);
});

test("correct first repairs a line that is dense with spacing errors", async () => {
  const user = shell();
  expect((await user.run("correct", "Most ofthe exper iment is seperate")).stdout).toBe(
    "Most of the experiment is separate\n",
  );
  expect(user.asked("suggest")).toEqual(["Most of the experiment is seperate"]);
});

test("a run of letters that is too long for the detector makes a line dense", async () => {
  const user = shell();
  await user.run("correct", "thecommitteemetlastweekandagreedonaplan\nSee getElementsByClassNameAndTagNameHelper\n");
  expect(user.asked("repair")).toEqual(["thecommitteemetlastweekandagreedonaplan"]);
});

test("repair changes spaces alone", async () => {
  const { stdout } = await shell().run("repair", "\uFEFFMost ofthe seperate\r\n\r\n \nexper iment\ra\n");
  expect(stdout).toBe("Most of the seperate\r\n\r\n \nexperiment\ra\n");
});

test.each([
  ["detect", "0 1\n"],
  ["correct", "Most of the\n"],
  ["repair", "Most of the\n"],
])("%s answers a line before the next one is written", async (command, answer) => {
  const { child, output, ended } = shell().start(command);
  for (const count of [1, 2]) {
    child.stdin.write("Most ofthe\n");
    await vi.waitFor(() => expect(output.stdout).toBe(answer.repeat(count)), 60_000);
  }
  child.stdin.end();
  expect((await ended).status).toBe(0);
});

test("many lines stay in order, also where a character spans two reads", async () => {
  const lines = Array.from({ length: 1500 }, (_, i) => `${"é🙂".repeat(20)} ${i} ${i % 7 ? "the" : "teh"}\n`).join("");
  expect((await shell().run("correct", lines)).stdout).toBe(lines.replaceAll("teh", "the"));
});

test.each(["correct", "repair"])("%s passes a line that is too long through, and says so", async (command) => {
  const long = "ofthe ".repeat(200_000);
  expect(await shell().run(command, `${long}\nofthe\n`)).toEqual({
    status: 0,
    stdout: `${long}\nof the\n`,
    stderr: "misprint: line 1: paragraph not checked: longer than the limit of 20,000 characters\n",
  });
});

test("input that is not UTF-8 is refused rather than damaged", async () => {
  expect(await shell().run("correct", Buffer.from("café\n", "latin1"))).toEqual({
    status: 2,
    stdout: "",
    stderr: "misprint: standard input is not valid UTF-8\n",
  });
});

test("a model's failure ends the command, although its input stays open", async () => {
  const { child, ended } = shell().start("detect");
  child.stdin.write("damaged\n");
  expect(await ended).toEqual({ status: 2, stdout: "", stderr: "misprint: The detector is damaged\n" });
});
