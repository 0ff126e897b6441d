import { beforeAll, expect, test } from "vitest";
import { extract, type Format } from "../../../server/src/prose/formats";
import { readMarked } from "../marked";
import { read } from "../read";
import { loadGrammars } from "./load";

beforeAll(loadGrammars, 60_000);

const docstring = (...lines: string[]) => `def f():\n    """${lines.join("\n    ")}\n    """`;

test.each<[Format, string]>([
  ["shell", "# Fetch updates first"],
  ["python", "x = 1  # count the rows"],
  ["go", "// It sorts all letters that came in, by their\n// weight"],
  ["go", "// Pass the --force flag to\n// skip the check with -x set."],
  ["python", "# TODO: make this work for large files"],
  ["python", docstring("Reads it.", "", "Note:", "    It is slow.", "", "Returns:", "    The rows of the file.")],
  ["cpp", "// Helpers for the queue\n// ------------------------------------------------------------"],
])("a sentence is certain prose: %s %j", (format, source) => expect(readMarked(source, format)).toMatch(/^[^⟦]+$/));

test.each<[string, Format, string, string]>([
  ["a command", "shell", "# mailctl queue flush", "⟦mailctl queue flush⟧"],
  ["one under a sentence", "shell", "# To update, run\n# mailctl queue flush", "To update, run ⟦mailctl queue flush⟧"],
  ["one behind a colon", "python", "# Run: make install", "Run: ⟦make install⟧"],
  ["one in a sentence", "go", "// Use git checkout main to go back.", "Use ⟦git checkout main⟧ to go back."],
  ["what is echoed", "shell", "# echo we have the letters", "⟦echo we have the letters⟧"],
  ["what a command prints", "shell", "# $ mail\n# You have no mail.", "⟦You have no mail⟧."],
  ["a heredoc that is commented out", "shell", "# cat <<END\n# We have it.\n# END", "⟦We have it. END⟧"],
  ["an indented example", "rust", "/// It prints:\n///\n///     You have no mail.", "It prints: ¶ ⟦You have no mail⟧."],
  ["a string", "go", '// It says "no such file" then.', 'It says "⟦no such file⟧" then.'],
  ["a compiler's test", "rust", "f(); //~ ERROR the type is wrong", "~ ⟦ERROR the type is wrong⟧"],
  ["FileCheck", "cpp", "// X86-NEXT: the type is wrong", "■-⟦NEXT: the type is wrong⟧"],
  ["a result", "ruby", "f # => the first one", "=> ⟦the first one⟧"],
  ["an unknown tag", "php", "<?php /** @expectedMessage The file is gone */", "⟦The file is gone⟧"],
  ["the body of a function", "sql", "DO $$\n-- It is so.\nit's $$; -- So is this.", "⟦It is so⟧. ¶ So is this."],
  ["cgo", "go", '// It is all in C.\nimport "C"', "⟦It is all in C⟧."],
  [
    "an underlined heading",
    "python",
    docstring("", "The queue", "---------", "It is long."),
    "⟦The queue⟧ ¶ It is long.",
  ],
  ["a table", "python", docstring("", "=== ======", "One The rest", "=== ======"), "⟦One The rest⟧"],
  ["columns", "shell", "# The name    What it is for", "⟦The name⟧ What it is for"],
  ["a box of stars", "cpp", "/* The name   */", "⟦The name⟧"],
  ["a value in YAML", "yaml", "# title: We have all of the letters here", "⟦title: We have all of the letters here⟧"],
  ["output that no test expects", "go", "// Output: the rows\nfunc f() {}", "⟦Output: the rows⟧"],
  ["a box", "shell", "# The name #", "⟦The name⟧"],
  [
    "a link's label",
    "rust",
    "/// See [the guide] now.\n///\n/// [the guide]: a.md 'Its title'",
    "See [⟦the guide⟧] now.",
  ],
  ["a collapsed link", "rust", "/// See [the guide][] now.", "See ⟦the guide⟧ now."],
  ["a reference by name", "python", "# See `the guide`_ now.", "See ⟦the guide⟧ now."],
])("guessed: %s", (_, format, source, marked) => expect(readMarked(source, format)).toBe(marked));

test.each<[string, Format, string]>([
  ["a string never closes", "rust", 'let a = "'],
  ["a comment never closes", "cpp", "/*"],
  ["a heredoc never closes", "shell", "cat <<END\n END\n"],
  ["a bracket never closes", "python", "f(\n"],
  ["a line cuts a string short", "typescript", "if (a) /'/.test(b);\n"],
  ["a comment starts inside an address", "go", "Open https://a.org\n"],
  ["dialects differ on a backslash", "sql", "SELECT 'C:\\';\n"],
  ["nesting is too deep", "python", `${"(".repeat(300)}\n`],
])("a whole file is guessed where %s", (_, format, rest) => {
  const comment = `${{ shell: "#", python: "#", sql: "--" }[format] ?? "//"} It is so.\n\n`;
  expect(readMarked(comment, format)).toBe("It is so.");
  expect(readMarked(comment + rest, format)).toMatch(/^⟦It is so⟧/);
});

test("a string that never closes is counted as passed over", () => {
  const hidden = "\n# One\n# Two\n";
  expect(extract(`# It is so.\ncat <<END${hidden}`, "shell").passedOver.openBlock).toBe(hidden.length);
  expect(extract("a: |\n  # One\n", "yaml").passedOver.openBlock).toBe(0);
});

test.each<[Format, string]>([
  ["yaml", `# One\ncert: ${"QUJD".repeat(2000)}\n# Two`],
  ["typescript", `// One\na = "${"b".repeat(20_000)}\\\n// no";\n// Two`],
  ["javascript", `// One\na = [${'["b","c"],'.repeat(3000)}]; // no\n// Two`],
  ["python", `# One\na = """${'{"b": 1}, '.repeat(3000)}\n# no\n"""\n# Two`],
  ["python", `# One\na = [${"(1, 2), ".repeat(3000)}]\n"""Two"""`],
])("a long line costs that line alone, and leaves the file guessed: %s", (format, source) => {
  expect(readMarked(source, format)).toBe("⟦One⟧ ¶ ⟦Two⟧");
});

test.each<[string, Format, string, string]>([
  ["a word that a hyphen breaks", "cpp", "// It has the infor-\n// mation now.", "It has the ■ now."],
  ["an escaped apostrophe", "python", "'''It wasn\\'t there.'''", "It wasn't there."],
  ["the name that a comment describes", "go", "// Creat opens it.\nfunc Creat() {}", "■ opens it."],
  ["a compound with code", "cpp", "// They are `,`-separated.", "They are ■-separated."],
  ["two comments in a line", "cpp", "/* One */ /* Two */ // Three", "One Two ¶ Three"],
  ["a directive in the second", "cpp", "/* One */ /* cspell:disable-line */\n// Two", "Two"],
  ["a directive as the last words", "go", "// One. cspell:disable-line\n\n// Two", "Two"],
  ["a Go example's output in lower case", "go", "// output:\n// We have it.", ""],
  ["comments that nest", "kotlin", "/* One /* two */ three */ val a", "One ■ two ■ three"],
])("%s", (_, format, source, prose) => expect(read(source, format)).toBe(prose));
