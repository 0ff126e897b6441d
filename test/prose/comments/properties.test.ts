import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { extract, type Format } from "../../../server/src/prose/formats";
import { applyEdits } from "../../../server/src/text/span";
import { splitWords } from "../../../server/src/text/words";
import { describeReader, pieces } from "../properties";
import { loadGrammars } from "./load";

beforeAll(loadGrammars, 60_000);

const MARKUP =
  "` ¦ ``` ¦ * ¦ [ ¦ ](a) ¦ { ¦ } ¦ ( ¦ ) ¦ \" ¦ ' ¦ \\ ¦ -␣ ¦ >␣ ¦ : ¦ ; ¦ ␣␣␣␣ ¦ @param␣ ¦ misprint: disable-line";
const HASH = `${MARKUP} ¦ #␣ ¦ ⏎#␣ ¦ ⏎#␣`;
const SLASH = `${MARKUP} ¦ //␣ ¦ ⏎//␣ ¦ ⏎///␣ ¦ /* ¦ /**␣ ¦ ⏎␣*␣ ¦ */ ¦ {@link␣ ¦ <p> ¦ <b> ¦ </b> ¦ &amp; ¦ <pre> ¦ @example`;

describeReader("python", pieces(`${HASH} ¦ ⏎""" ¦ """ ¦ ''' ¦ Args:⏎ ¦ ⏎---⏎ ¦ >>>␣ ¦ :: ¦ .. note::␣`));
describeReader("javascript", pieces(`${SLASH} ¦ \${ ¦ / ¦ = ¦ </p>`));
describeReader("cpp", pieces(`${SLASH} ¦ R"( ¦ )" ¦ \\brief␣`));
describeReader("csharp", pieces(`${SLASH} ¦ @" ¦ <summary> ¦ ⏎#region␣`));
describeReader("php", pieces(`${SLASH} ¦ <?php␣ ¦ <?php␣ ¦ ?> ¦ <<<X⏎ ¦ ⏎X;`));
describeReader("ruby", pieces(`${HASH} ¦ ⏎=begin⏎ ¦ ⏎=end⏎ ¦ <<X⏎ ¦ ⏎X⏎`));
describeReader("yaml", pieces(`${HASH} ¦ ⏎a:␣ ¦ |⏎␣␣`));

test.each<[Format, string, string, string]>([
  ["cpp", "// ", "\n// ", "\nint a;"],
  ["java", "/**", "\n * ", "*/ int a;"],
  ["python", "'''", "\n", "'''\na = 1"],
])("in %s, a fix changes its words and nothing else", (format, opener, leader, closer) => {
  const word = fc.constantFrom("the", "expert", "*things*", "<b>more</b>", "[so far](a)");
  const parts = fc.array(fc.tuple(word, fc.constantFrom(" ", " ", leader)), { minLength: 2, maxLength: 6 });
  const change = fc.constantFrom<(text: string) => string>(
    (text) => `${text}s`,
    (text) => text.replace(" ", ""),
    (text) => text.replace(/(?<=^\w)(?=\w)/, " "),
    (text) => text.replace(/ \w+/, ""),
  );
  const property = fc.property(parts, fc.nat(), fc.nat(1), change, (parts, place, more, change) => {
    const source = `${opener}So ${parts.flat().join("")}ends${closer}`;
    const before = extract(source, format);
    const [paragraph] = before.paragraphs;
    const words = splitWords(paragraph.text);
    const first = place % words.length;
    const span = { start: words[first].start, end: (words[first + more] ?? words[first]).end };
    const edit = { ...span, text: change(paragraph.text.slice(span.start, span.end)) };
    const edits = paragraph.sourceEdits(edit);
    if (!edits) return;
    const fixed = applyEdits(source, edits);
    const after = extract(fixed, format);
    expect(after.paragraphs.map(({ text }) => text).join(" ")).toBe(applyEdits(paragraph.text, [edit]));
    expect([after.code, fixed.replace(/[\w ]/g, "")]).toEqual([before.code, source.replace(/[\w ]/g, "")]);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
