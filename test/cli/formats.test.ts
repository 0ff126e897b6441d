import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import picocolors from "picocolors";
import { describe, expect, test } from "vitest";
import { LineIndex } from "../../server/src/cli/line-index";
import { githubPrinter } from "../../server/src/cli/output/github";
import { jsonPrinter } from "../../server/src/cli/output/json";
import type { Failure, Printer } from "../../server/src/cli/output/printer";
import { sarifPrinter } from "../../server/src/cli/output/sarif";
import { textPrinter } from "../../server/src/cli/output/text";

/** Prints a file whose findings are marked ⟦wrong|suggestion|…⟧. */
function printed(printer: Printer, marked: string, name = "a.md", failures: Failure[] = []): string {
  let removed = 0;
  const entries = [...marked.matchAll(/⟦([^⟧]*)⟧/g)].map((mark) => {
    const [text, ...suggestions] = mark[1].split("|");
    const span = { start: mark.index - removed, end: mark.index - removed + text.length };
    removed += mark[0].length - text.length;
    return {
      ...span,
      text,
      kind: "nonword" as const,
      confidence: 0.99,
      message: `"${text}" looks misspelled`,
      suggestions: suggestions.map((text) => ({ text, edits: [{ ...span, text }] })),
    };
  });
  const source = new LineIndex(marked.replace(/⟦([^|⟧]*)[^⟧]*⟧/g, "$1"));
  return printer.file({ name, source, entries }) + printer.end(failures);
}

const plainText = () => textPrinter(picocolors.createColors(false));
const HOSTILE = "\x1b[2J\x9b\u202e\x07";

describe("text", () => {
  test("shows the place, the line, a caret and the suggestions", () => {
    expect(printed(plainText(), "# Title\n\nWe ⟦recieve|receive|relieve⟧ it.\n").split("\n")).toEqual([
      'a.md:3:4: warning: "recieve" looks misspelled [nonword]',
      "  3 | We recieve it.",
      "    |    ^^^^^^^ receive, relieve",
      "",
    ]);
  });

  test("keeps the caret under the word after tabs, wide characters and combining accents", () => {
    expect(printed(plainText(), "\t漢🙂 cafe\u0301 ⟦teh⟧")).toContain(`    | ${" ".repeat(11)}^^^\n`);
  });

  test("underlines to the end of the line where a finding runs on", () => {
    expect(printed(plainText(), "of ⟦the\r\nthe⟧ day")).toContain("  1 | of the\n    |    ^^^\n");
  });

  test("clips long lines and long words, and never inside a character", () => {
    const output = printed(plainText(), `${"🙂".repeat(9999)} ⟦${"x".repeat(9999)}⟧ ${"🙂".repeat(9999)}`);
    expect(output.length).toBeLessThan(600);
    expect(output).not.toMatch(/\p{Surrogate}/u);
  });
});

describe("json", () => {
  test("counts lines and UTF-16 units as LSP does", () => {
    expect(JSON.parse(printed(jsonPrinter(), "a\r\nb\rc\n🙂 ⟦recieve|receive⟧"))).toEqual([
      {
        file: "a.md",
        range: { start: { line: 3, character: 3 }, end: { line: 3, character: 10 } },
        text: "recieve",
        kind: "nonword",
        confidence: 0.99,
        suggestions: ["receive"],
      },
    ]);
  });

  test("is an empty array without findings", () => {
    expect(printed(jsonPrinter(), "Fine.")).toBe("[]\n");
  });

  test("gives any file name back", () => {
    expect(JSON.parse(printed(jsonPrinter(), "⟦teh⟧ ⟦teh⟧", HOSTILE))[1].file).toBe(HOSTILE);
  });
});

describe("github", () => {
  test("escapes what would end a property or start another command", () => {
    expect(printed(githubPrinter(), "A ⟦5%\n::error::x|y⟧", "a,b:\n.md")).toBe(
      "::warning file=a%2Cb%3A%0A.md,line=1,endLine=2,title=misprint (nonword)::" +
        '"5%25%0A::error::x" looks misspelled. Suggestions: y\n',
    );
  });

  test("gives columns within a line, and an error for a file that was not checked", () => {
    expect(printed(githubPrinter(), "A ⟦teh⟧", "a.md", [{ name: "b.md", reason: "too large" }]).split("\n")).toEqual([
      '::warning file=a.md,line=1,endLine=1,col=3,endColumn=5,title=misprint (nonword)::"teh" looks misspelled',
      "::error file=b.md,line=1,title=misprint::too large",
      "",
    ]);
  });
});

describe("sarif", () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ strict: false, unicodeRegExp: false });
  addFormats(ajv);
  const validate = ajv.compile(schema);

  test("each rule has a full description, which says more than its title", () => {
    const { rules } = JSON.parse(printed(sarifPrinter("1.0.0"), "Fine.")).runs[0].tool.driver;
    expect(rules.map(({ id }: { id: string }) => id)).toContain("nonword");
    for (const { shortDescription, fullDescription } of rules) {
      expect(fullDescription.text.length).toBeGreaterThan(shortDescription.text.length);
    }
  });

  test.each([
    ["no findings", "Fine.", "a.md"],
    ["findings with and without suggestions", "We ⟦recieve|receive|relieve⟧\n⟦xqz⟧", "docs/a.md"],
    ["a name that is no URI", "⟦teh|the⟧", "my notes/100% #1: é?.md"],
    ["an absolute name", "⟦teh|the⟧", "/my notes/a.md"],
  ])("follows the 2.1.0 schema: %s", (_, marked, name) => {
    validate(JSON.parse(printed(sarifPrinter("1.0.0"), marked, name, [{ name, reason: "too large" }])));
    expect(validate.errors).toBeNull();
  });

  test("counts from 1, and keeps text from turning into links or placeholders", () => {
    const [result] = JSON.parse(printed(sarifPrinter("1.0.0"), "\nA ⟦[x](1){0}⟧", "a b.md")).runs[0].results;
    expect(result.message.text).toBe('"\\[x\\](1){{0}}" looks misspelled');
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "a%20b.md" },
      region: { startLine: 2, startColumn: 3, endLine: 2, endColumn: 12 },
    });
  });
});

test.each([
  ["text", plainText],
  ["json", jsonPrinter],
  ["github", githubPrinter],
  ["sarif", () => sarifPrinter("1.0.0")],
])("%s lets no control character through", (_, printer) => {
  const failures = [{ name: HOSTILE, reason: HOSTILE }];
  const output = printed(printer(), `${HOSTILE} ⟦a${HOSTILE}|${HOSTILE}⟧`, `${HOSTILE}.md`, failures);
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});
