import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { chooseFormat, formatOfName, formatOfPath } from "../../../server/src/prose/choose-format";
import { extract, type Format } from "../../../server/src/prose/formats";
import { read } from "../read";
import { loadGrammars } from "./load";

beforeAll(loadGrammars, 60_000);

// Each source has the comments "One" and "Two", and "no" wherever a comment's marks start none.
const SOURCES: [Format, string][] = [
  ["python", `"""One"""\nx = "# no" + r'\\'# no'\ny = """\n# no\n"""\nz = f"{a['#']} # no"  # Two`],
  ["python", `f(\n    """no""",\n    [\n        "no"\n    ],  # One\n)\ndef f():\n    r'''Two'''`],
  ["python", `x = \\\n    """no"""\n# One\n"""no\n\n{}""".format(x)\n"no".join(y)\n# Two`],
  [
    "typescript",
    `#!/usr/bin/env no\nconst a = /\\/\\/ no/, b = <T>c / 2; // One / 2\n\`// no\n\${\`/* no */\`}\`; /* Two */`,
  ],
  ["typescript", `if (/["'/]/.test(a)) b = "// no"; // One\n\nc = d / e, f = "/ // no"; // Two`],
  ["javascript", `const a = (\n  <pre id="// no">\n    Don't // no\n    {/* One */}\n  </pre>\n);\n// Two`],
  ["javascript", "type F = <T>(x: T) => T; // One\nconst a = b < c && d > e; // Two"],
  ["rust", `fn f<'a>(x: &'a str) -> char { '"' } // One\nlet s = r#"" // no\n"#; let t = "\n// no"; /* Two */`],
  ["go", 'var a = `\n// no\\` // One\nvar b, c = \'"\', "// no" /* Two */'],
  ["java", `char c = '"'; // One\nString s = """\n  // no " /* no */\n  """; /** Two */`],
  ["kotlin", `val s = """\n// no\n""" + "\${f("// no")}" + '"' // One\n/** Two */`],
  ["swift", `let s = #"" // no"# + """\n// no\n""" // One\n/** Two */`],
  ["cpp", `#error don't\nint n = 1'000; char c = '"'; // One\nauto s = R"x(\n)" // no\n)x" "a\\\n// no"; /* Two */`],
  ["csharp", `#region Don't\nvar a = @"\\" + @"\n// no"; // One\nvar b = $"{c} // no" + """\n// no\n"""; /* Two */`],
  ["ruby", `a = "#{b} # no" + %q(# no) + ?#\nc = <<~TEXT # One\n  # no\nTEXT\n=begin\nTwo\n=end\n__END__\n# no`],
  ["ruby", "a = <<~SQL\n  -- no\n  # no\nSQL\n# One\nb = /# no/ # Two"],
  ["php", `<p>Don't // no</p>\n<?php // One ?> # no\n\n// no\n<?php\n#[no]\n$a = <<<X\n// no\nX;\n$b = '# no'; # Two`],
  ["r", 'a <- r"(" # no)" # One\n`# no` <- \'\n# no\' # Two\n#| no'],
  ["shell", `#!/bin/no\necho $# \${#a} a#no "# no" # One\ncat <<EOF\n# no\nEOF\n# Two`],
  [
    "sql",
    "SELECT '-- no', 'C:\\', 'it''s -- no' -- One\n, 'it\\'s -- no', $a$ it's -- no $a$ /*+ no */ FROM t; /* Two */",
  ],
  ["sql", "INSERT INTO t VALUES ('Don\\'t\nwait -- no'), (E'\\' -- no'), (q'[it's -- no]'); -- One\n/* Two */"],
  ["sql", "# One\nCOPY t FROM stdin;\nit's -- no\n\\.\n\\echo it's -- no\nSELECT \"a\n-- no\"; -- Two"],
  ["shell", "cat <<END # One\nEND of it\n END\n# no\nEND\ncat <<-'A B' | tr a b\n\t# no\n\tA B\n# Two"],
  ["shell", "a=$((1 << b)); ((c <<= 1)) # One\ncat <<< x; cat <<\\E\n# no\nE\nfor ((;i<<n;)); do :; done # Two"],
  ["shell", `a="$(case $b in c) echo "it's";; esac)\n# no" # One\necho \${d:-" # no"} $'\\' # no' \\ #no # Two`],
  ["shell", "cat <<A <<B\n# no\nA\n# no\nB\n# One\nls *(#qN) `echo # no`\n# Two"],
  ["kotlin", `val a = """C:\\""" // One\nval b = """\n// no\n"""\nfun \`it's\`() = "\${c.map { "}" }} // no" // Two`],
  ["ruby", "f(<<~RUBY, <<'end;') # One\n  # no\nRUBY\n# no\n end;\n# no\nend;\na = /[(]\n # no\n/x # Two"],
  ["yaml", `a: b#no # One\nc: "# no"\nd: |\n  # no\n\n  # no\ne: 'x\n  # no'\n# Two`],
  ["toml", `a = "# no" # One\nb = '''\n# no\n'''\nc = [\n  1, # Two\n]`],
];

describe.each(SOURCES)("%s: %j", (format, source) => {
  const comments = (text: string) => read(text, format).replace(" / 2", "");
  test("only the comments are read", () => expect(comments(source)).toBe("One ¶ Two"));
  test("also as Windows saves it", () =>
    expect(comments(`\ufeff${source.replaceAll("\n", "\r\n")}`)).toBe("One ¶ Two"));
});

test("a source file has a format when it is named or open, but is no document", () => {
  expect(["a.py", "b/a.R", "a.tsx", "a.h", "Gemfile"].map(formatOfName)).toEqual([
    "python",
    "r",
    "javascript",
    "cpp",
    "ruby",
  ]);
  expect(formatOfPath("a.py")).toBeUndefined();
  expect(chooseFormat("a.py")).toBe("python");
  expect(chooseFormat("a.toml", "plaintext")).toBe("toml");
  expect(chooseFormat("a.tsx", "typescript")).toBe("javascript");
  expect(chooseFormat("bin/run", "shellscript")).toBe("shell");
});

test("identifiers and the paths of modules are evidence for terms, and other strings are not", () => {
  const { code, paragraphs } = extract(`import "example.org/bbolt"\n// Opens it.\nvar txid = "recieve it"`, "go");
  expect(code.join(" ")).toBe("import example org bbolt var txid");
  expect(paragraphs.map(({ role }) => role)).toEqual(["comment"]);
  expect(extract("<p>recieve</p>", "javascript").code).toEqual(["p"]);
});

test("a file on which the grammar spends too much processor time is refused", () => {
  const usage = vi.spyOn(process, "cpuUsage").mockReturnValue({ user: 3_000_000, system: 0 });
  onTestFinished(() => usage.mockRestore());
  expect(() => read("# One", "ruby")).toThrow("not checked: finding its comments takes too long");
});
