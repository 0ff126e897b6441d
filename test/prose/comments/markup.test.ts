import { beforeAll, expect, test } from "vitest";
import { extract, type Format } from "../../../server/src/prose/formats";
import { fix, read } from "../read";
import { loadGrammars } from "./load";

beforeAll(loadGrammars, 60_000);

const block = (...lines: string[]) => `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */`;
const docstring = (...lines: string[]) => `def f():\n    """${lines.join("\n    ")}\n    """`;
const led = (leader: string, ...lines: string[]) => lines.map((line) => `${leader} ${line}`).join("\n");

test.each<[string, Format, string, string]>([
  ["lines make a paragraph", "python", "# One and\n# two.\n#\n# Three.\n\n# Four.", "One and two. ¶ Three. ¶ Four."],
  ["comments behind code", "cpp", "a; // One\nb; // Two and\n   // three\n// Four", "One ¶ Two and three ¶ Four"],
  ["a box", "cpp", "/*********\n * One   *\n * two   *\n *********/\n// --- Three ---", "One two ¶ Three ---"],
  ["items", "go", led("//", "Either:", "  - one and", "    two", "  - three"), "Either: ¶ one and two ¶ three"],
  ["labels", "go", led("//", "It works.", "TODO(anna): make it fast"), "It works. ¶ make it fast"],
  ["identifiers", "cpp", "// Pass maxLen, *ptr, f(a, b), v[i], List<T>, %s or -x.", "Pass ■, ■, ■, ■, ■, ■ or ■."],
  [
    "words that only look like code",
    "cpp",
    "// The file(s), e.g. on the 2nd try, isn't naïve.",
    "The file(s), e.g. on the 2nd try, isn't naïve.",
  ],
  ["a quoted name", "python", "# Returns 'utf' or \"recv\", as they say.", "Returns ■ or ■, as they say."],
  [
    "JSDoc",
    "typescript",
    block(
      "Finds {@link Item} in `a`.",
      "@param {{a: B}} [opts=1] - the options",
      "  to use",
      "@returns {B} the item",
      "@example",
      "find(it now)",
      "",
      "more of it",
      "@deprecated Use another.",
      "@type {C}",
    ),
    "Finds ■ in ■. ¶ the options to use ¶ the item ¶ Use another.",
  ],
  [
    "Javadoc",
    "java",
    block(
      "Is <b>not</b> {@code f(a,",
      "b)} &amp; so on.",
      "<p>Next:",
      "<pre>{@code",
      "some plain words in here",
      "}</pre>",
      "@param <T> the type",
      "@throws IOError if it fails",
      "@author Anna Kowalsky",
    ),
    "Is not ■ & so on. ¶ Next: ¶ the type ¶ if it fails",
  ],
  [
    "rustdoc",
    "rust",
    led(
      "///",
      "# Errors",
      "See [`Foo`], [Bar] and [the *whole* book](https://a.org/b).",
      "```",
      "some plain words in here",
      "",
      "```",
      "[Bar]: crate::Bar",
    ),
    "Errors ¶ See ■, ■ and the whole book.",
  ],
  [
    "markup within emphasis",
    "kotlin",
    block("* **[Hit count:][hits]** how many, *if `a_b` is set*"),
    "Hit count: how many, if ■ is set",
  ],
  ["images and addresses", "rust", "/// ![A badge](a.svg) from <https://a.org/the-slugg>.", "A badge from ■."],
  [
    "a table",
    "rust",
    led("///", "| Name | Meaning |", "|:--|---|", "| `a` | first one |", "| recv | f(b) = c |", "Done."),
    "Name ¶ Meaning ¶ first one ¶ Done.",
  ],
  [
    "tags without a name",
    "typescript",
    block("@throws if it is bad", "@see the guide", "@throws Failure when late"),
    "if it is bad ¶ the guide ¶ when late",
  ],
  [
    "YARD's directives",
    "ruby",
    led("#", "The data", "@!attribute [r] itm", "  @return [Hash] the item"),
    "The data ¶ the item",
  ],
  ["Go's code blocks", "go", "// Run it:\n//\n//\tgo vet all\n//\n// See [io.Reader].", "Run it: ¶ See ■."],
  ["the output of a Go example", "go", "// It prints.\n// Output: teh first\n//\n// and teh second", "It prints."],
  [
    "Doxygen",
    "cpp",
    block(
      "\\brief Copies \\p src to a \\b new place.",
      "\\param[in] src the source",
      "@code",
      "some plain words",
      "@endcode",
      "\\ingroup core",
    ),
    "Copies ■ to a new place. ¶ the source",
  ],
  [
    "C#'s XML",
    "csharp",
    led(
      "///",
      "<summary>",
      'Wraps <see cref="T"/> or <c>null</c>.',
      "</summary>",
      '<param name="x">The value.</param>',
      "<code>",
      "some plain words",
      "</code>",
    ),
    "Wraps ■ or ■. ¶ The value.",
  ],
  [
    "roxygen",
    "r",
    led(
      "#'",
      "Maps \\code{x} \\emph{now}.",
      "@param .f,.g A function.",
      "@importFrom rlang abort",
      "@examples",
      "some plain words",
      "@export",
    ),
    "Maps ■ now. ¶ A function.",
  ],
  [
    "PHPDoc",
    "php",
    `<?php\n${block("@param array<int, string> $a The names.", "@param $b The rest.", "@return \\A\\B|null The item, as in f()")}`,
    "The names. ¶ The rest. ¶ The item, as in ■",
  ],
  [
    "YARD and RDoc",
    "ruby",
    led("#", "Calls +app+.", "@param env [Hash] the request", "@return [Array] the answer"),
    "Calls ■. ¶ the request ¶ the answer",
  ],
  [
    "Google's sections",
    "python",
    docstring(
      "Reads it.",
      "",
      "Args:",
      "    buf (bytes, optional): The data",
      "        to read.",
      "    *args: The rest.",
      "",
      "Raises:",
      "    OSError: If it fails.",
      "",
      ">>> f(1)",
      "some plain words",
    ),
    "Reads it. ¶ The data to read. ¶ The rest. ¶ If it fails.",
  ],
  [
    "NumPy's sections",
    "python",
    docstring(
      "Reads it.",
      "",
      "Parameters",
      "----------",
      "x, y : array_like of int",
      "    The data.",
      "",
      "Returns",
      "-------",
      "ndarray",
      "    The sum.",
      "",
      "Notes",
      "-----",
      "It is fast.",
    ),
    "Reads it. ¶ The data. ¶ The sum. ¶ Notes ¶ It is fast.",
  ],
  [
    "Sphinx",
    "python",
    docstring(
      "See :class:`a.B` and `the guide <https://a.org>`_::",
      "",
      "    Some plain words in here",
      "",
      ".. math::",
      "    a b",
      "",
      ".. note:: It is slow.",
      "",
      ":param int n: The count.",
      ":rtype: list of str",
    ),
    "See ■ and the guide: ¶ It is slow. ¶ The count.",
  ],
])("%s", (_, format, source, prose) => expect(read(source, format)).toBe(prose));

test.each<[Format, string]>([
  ["python", "# noqa: E501\n# type: ignore[misc]\n# -*- coding: utf-8 -*-\n# pylint: disable=foo\n# fmt: off"],
  ["python", "# reslt = recieve(lenght - 1)\n# import numpy as np\n# for item in itms:\n#     return reslt\n# else:"],
  ["python", '# /// script\n# dependencies = [\n#   "rich",\n# ]\n# ///'],
  [
    "typescript",
    "// eslint-disable-next-line no-undef\n// @ts-nocheck\n/* istanbul ignore next */\n//# sourceMappingURL=a.map",
  ],
  ["typescript", '// const msg = "we all know that it is so";\n// if (a) {\n//   foo.bar(baz)\n// }'],
  ["go", "//go:build linux\n//nolint:errcheck\n// +kubebuilder:validation:Optional\n// err := f(x)"],
  ["cpp", "// SPDX-License-Identifier: MIT\n// Copyright 2020 Anna Kowalsky\n// #include <stdio.h>\n// int cnt;"],
  ["shell", "# shellcheck disable=SC2086\n#SBATCH --time=1\n# rm -rf build\n# fi"],
  ["sql", "-- SELECT nme FROM usrs\n-- WHERE id = 1;"],
  ["yaml", "# replicas: 3\n# labels:\n#   app: ngnx\n# - name: Run the tsts"],
])("pragmas and commented-out code are no prose: %s %j", (format, source) => expect(read(source, format)).toBe(""));

test("prose before a pragma, or with code in it, is read", () => {
  expect(read("x = 1  # It is long.  # noqa: E501", "python")).toBe("It is long.");
  expect(read("// if the list is empty, we stop;\n// return the first one", "go")).toBe(
    "if the list is empty, we stop; return the first one",
  );
  expect(read("// @ts-expect-error The types are wrong here", "typescript")).toBe("The types are wrong here");
});

test("a quotation is marked", () => {
  const { paragraphs } = extract(led("//", "It says:", "> One and", "> two."), "rust");
  expect(paragraphs.map(({ text, quoted }) => [text, quoted])).toEqual([
    ["It says:", false],
    ["One and two.", true],
  ]);
});

test("directives work in the language's own comments", () => {
  expect(read("# misprint: disable\n# One\nx = 1\n# misprint: enable\ny = 2  # Two", "python")).toBe("Two");
  expect(read("/* misprint: disable-next-line */\na; // One\nb; // Two", "cpp")).toBe("Two");
  expect(read("a = 1  # One  # misprint: disable-line\nb = 2  # Two", "python")).toBe("Two");
  expect(extract("-- misprint: words upsert\n/*\n * cspell:words txid\n */", "sql").words).toEqual(["upsert", "txid"]);
});

test.each<[Format, string, string, string, string | undefined]>([
  ["cpp", "/*teh*/", "teh", "the", "/*the*/"],
  ["cpp", "// Take the\n// the rest", "the the", "the", "// Take the\n// rest"],
  ["java", "/** Take the\r\n * the rest */", "the the", "the", "/** Take the\r\n * rest */"],
  ["python", "# With\n# out it", "With out", "Without", undefined],
  ["python", '"""It is the dogs"""', "dogs", "dogs'", '"""It is the dogs\'"""'],
  ["python", "'''It is the dogs'''", "dogs", "dogs'", undefined],
  ["python", "'It isnt so'", "isnt", "isn't", undefined],
])("a fix keeps delimiters and leaders: %s %j", (format, source, wrong, right, fixed) => {
  expect(fix(source, format, wrong, right)).toBe(fixed);
});
