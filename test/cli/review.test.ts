import { chmodSync, existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { type Files, writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";
import { PseudoTerminal } from "./pseudo-terminal";

const shell = withFakeModels();

function review(files: Files, flags = "") {
  const user = shell(files);
  return { user, terminal: new PseudoTerminal(user, `fix --interactive ${flags}`.trim()) };
}

describe.skipIf(process.platform === "win32")("the review on a terminal", () => {
  test("shows the place, the progress, the whole sentence and what it would become", async () => {
    const text = "It is first. In the end\nwe recieve the $x$ of\nthe day. It is last.\n";
    const { user, terminal } = review({ "a.tex": text, "b.md": "It is in the the town." });
    expect(await terminal.answer("y")).toContain(`
a.tex:2:4  1 of 2
"recieve" looks misspelled [nonword]
  1 | … In the end
  2 | we recieve the $x$ of
    |    ^^^^^^^
  3 | the day. …
 -> | In the end we receive the $x$ of the day.
    |               ^^^^^^^
[1] receive
[y] take 1  [n] skip  [e] edit  [i] ignore  [a] add word  [q] quit  [?] help > `);
    expect(await terminal.answer("y")).toMatch(/2 of 2[\s\S]*It is in the \[-the-\] town[\s\S]*\[1\] delete "the"/);
    expect(await terminal.ended).toBe(0);
    expect([user.read("a.tex"), user.read("b.md")]).toEqual([text.replace("recieve", "receive"), "It is in the town."]);
    expect(terminal.text).toMatch(
      /a.tex:2:4: fixed: "recieve" -> "receive"\n.*\nChecked 2 files: fixed 2 findings, 0 left/,
    );
  });

  test("follows a thesis's own order, and takes no abbreviation for the end of a sentence", async () => {
    const text = "It is first. \\emph{In Fig. 3 we recieve it, e.g. in Rome.} \\cite{x} is last.\n";
    const files = { "main.tex": "\\input{one}\n\\input{appendix}", "one.tex": text, "appendix.tex": "It is teh end." };
    expect(await review(files, "--follow-inputs main.tex").terminal.answer("q")).toMatch(
      /one\.tex:1:33 {2}1 of 2\n.*\n {2}1 \| … \\emph\{In Fig\. 3 we recieve it, e\.g\. in Rome\.\} …\n/,
    );
  });

  test("colours the change, and wraps a long sentence", async () => {
    const user = shell({ "a.md": `It is ${"a very long way, ".repeat(6)}and teh end.` });
    user.env = { NO_COLOR: "" };
    const terminal = new PseudoTerminal(user, "fix --interactive", 40);
    const rows = (await terminal.answer("q")).split("\n").filter((line) => line.includes(" | "));
    expect(Math.max(...rows.map((row) => row.length))).toBeLessThan(40);
    expect(terminal.raw).toContain("\x1b[31mteh\x1b[39m");
    expect(terminal.raw).toContain("\x1b[32mthe\x1b[39m");
  });

  test("a guess says so, and y does not take it", async () => {
    const { user, terminal } = review({ "a.md": "He is absente today." }, "--sensitivity high");
    const question = await terminal.answer("y");
    expect(question).toContain('"absente" looks misspelled (only a guess)');
    expect(question).not.toContain("[y]");
    expect(await terminal.answer("1")).toContain("press its number");
    await terminal.ended;
    expect(user.read("a.md")).toBe("He is absent today.");
  });

  test("goes back over files that are saved and entries that are written", async () => {
    const { user, terminal } = review({ "a.md": "It is teh end.", "b.md": "A colr, a wrold and a seperate one." });
    await terminal.answer("yai");
    await terminal.prompt();
    expect([user.read("a.md"), user.read(".misprint-words")]).toEqual(["It is the end.", "colr\n"]);
    terminal.type("b");
    expect(await terminal.answer("bbq")).toContain("1 of 4");
    expect(await terminal.ended).toBe(1);
    expect([user.read("a.md"), readdirSync(user.folder)]).toEqual(["It is teh end.", ["a.md", "b.md"]]);
  });

  test("lists all like this, and asks once", async () => {
    const { user, terminal } = review({ "a.md": "It is teh end. We recieve it.", "b.md": "Teh day is in teh town." });
    expect(await terminal.answer("*")).toContain("[*] all 3 like this");
    expect(await terminal.answer("y")).toMatch(/b\.md:1: Teh day is in teh town\.[\s\S]*For all 3: /);
    expect(await terminal.answer("n")).toContain("4 of 4");
    expect(await terminal.ended).toBe(1);
    expect([user.read("a.md"), user.read("b.md")]).toEqual([
      "It is the end. We recieve it.",
      "The day is in the town.",
    ]);
  });

  test("asks about what the fixes uncover, but not again about what was skipped, and goes back from there", async () => {
    const { user, terminal } = review({ "a.md": "We recieve teh the letter." });
    await terminal.answer("ny");
    expect(await terminal.answer("b")).toMatch(/uncovered 1 more finding[\s\S]*3 of 3\n"the" is repeated/);
    expect(await terminal.answer("y")).toContain("2 of 2");
    await terminal.answer("y");
    expect([await terminal.ended, user.read("a.md")]).toEqual([1, "We recieve the letter."]);
    expect(terminal.text).toContain("fixed 2 findings, 1 left");
  });

  test("takes a typed replacement, keys that are typed ahead, and Enter after a key", async () => {
    const { user, terminal } = review({ "a.md": "We recieve a colr, a wrold and teh end." });
    await terminal.answer("?");
    expect(await terminal.answer("e")).toContain("go back");
    terminal.type("gtx\x7f\x1b[De\ry\rn\r1");
    await terminal.ended;
    expect(user.read("a.md")).toBe("We get a color, a wrold and the end.");
  });

  test.each([
    ["q", (terminal: PseudoTerminal) => terminal.type("q"), "the"],
    ["the end of input", (terminal: PseudoTerminal) => terminal.type("\x04"), "the"],
    ["the terminal closing", (terminal: PseudoTerminal) => terminal.hangUp(), "the"],
    ["SIGTERM", (terminal: PseudoTerminal) => terminal.kill("SIGTERM"), "the"],
    ["Ctrl-C", (terminal: PseudoTerminal) => terminal.type("\x03"), "teh"],
  ])("only Ctrl-C drops the choices for the unfinished file: %s", async (_, end, word) => {
    const { user, terminal } = review({ "a.md": "We recieve it.", "b.md": "It is teh seperate one." });
    await terminal.answer("yy");
    await terminal.prompt();
    end(terminal);
    await terminal.ended;
    expect([user.read("a.md"), user.read("b.md")]).toEqual(["We receive it.", `It is ${word} seperate one.`]);
  });

  test("keeps what the writer edits meanwhile, and asks again about those lines", async () => {
    const { user, terminal } = review({ "a.md": "We recieve it.\n\nIt is teh end.\n" });
    await terminal.answer("y");
    await terminal.prompt();
    writeFiles(user.folder, { "a.md": "# New\n\nWe recieve it now.\n\nIt is teh end.\n" });
    terminal.type("y");
    expect(await terminal.answer("y")).toMatch(/another program changed[\s\S]*a\.md:3:4/);
    expect([await terminal.ended, user.read("a.md")]).toEqual([0, "# New\n\nWe receive it now.\n\nIt is the end.\n"]);
  });

  test("asks nothing about a file that it cannot write", async () => {
    const user = shell({ "a.md": "It is teh end." });
    chmodSync(user.path("a.md"), 0o444);
    const terminal = new PseudoTerminal(user, "fix --interactive");
    expect([await terminal.ended, terminal.text]).toEqual([2, expect.stringContaining("read-only")]);
  });

  test("with --diff it prints one patch for all rounds, and writes nothing", async () => {
    const { user, terminal } = review({ "a.md": "It is teh the end.\n" }, "--diff");
    await terminal.answer("aiyy");
    expect([await terminal.ended, user.read("a.md")]).toEqual([1, "It is teh the end.\n"]);
    expect(terminal.text).toContain("-It is teh the end.\n+It is the end.\n");
    expect(existsSync(user.path(".misprint-words"))).toBe(false);
  });
});
