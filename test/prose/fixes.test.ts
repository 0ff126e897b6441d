import { expect, test } from "vitest";
import type { Format } from "../../server/src/prose/formats";
import { fix } from "./read";

type Case = [format: Format, source: string, wrong: string, right: string, fixed: string | undefined];

test.each<Case>([
  ["markdown", "We **r**ecieve it", "recieve", "receive", "We **r**eceive it"],
  ["markdown", "A **R**ndom one", "Rndom", "Random", "A **R**andom one"],
  ["markdown", "h**t**e end", "hte", "the", "t**h**e end"],
  ["markdown", "Most **of**the pages", "ofthe", "of the", "Most **of** the pages"],
  ["markdown", "Most of[the](x) pages", "ofthe", "of the", "Most of [the](x) pages"],
  ["markdown", "> the exper\r\n> iment\r\n", "exper iment", "experiment", "> the experiment\r\n"],
  ["markdown", "in the\r\nthe end", "the the", "the", "in the\r\nend"],
  ["markdown", "in the *the end*", " the end", " end", "in the *end*"],
  ["markdown", "in the *the* end", "the the", "the", "in *the* end"],
  ["markdown", "in [the](x) the end", "the the", "the", "in [the](x) end"],
  ["markdown", "the caf&eacute;e", "cafée", "café", "the caf&eacute;"],
  ["markdown", "---\ntitle: 'We dont'\n---\n", "dont", "don't", "---\ntitle: 'We don''t'\n---\n"],
  ["markdown", "See [teh note]", "teh", "the", "See [the note]"],
  ["latex", 'a na\\"{i}vly one', "naïvly", "naïvely", 'a na\\"{i}vely one'],
  ["latex", "a sep\\-er\\-ate one", "seperate", "separate", "a sep\\-ar\\-ate one"],
  ["latex", "a sepe% note\n  rate one", "seperate", "separate", "a sepa% note\n  rate one"],
  ["latex", "the exper % note\n  iment", "exper iment", "experiment", "the exper% note\n  iment"],
  ["latex", "\\emph{of}the pages", "ofthe", "of the", "\\emph{of} the pages"],
  ["latex", "wait\\\\untill then", "untill", "until", "wait\\\\until then"],
  ["latex", "in the\\index{x} the end", "the the", "the", "in the\\index{x} end"],
])("%s %j: %s → %s", (format, source, wrong, right, fixed) => expect(fix(source, format, wrong, right)).toBe(fixed));

test.each<[Format, string, string, string]>([
  ["markdown", "in *the* *the* end", "the the", "the"],
  ["markdown", "the exper _iment_", "exper iment", "experiment"],
  ["markdown", "See [teh note].\n\n[Teh note]: x", "teh", "the"],
  ["markdown", "a word", "word", "*word*"],
  ["latex", "the exper\\\\iment", "exper iment", "experiment"],
  ["latex", "Gau\\ss, he", "Gauß", "Gaußs"],
  ["latex", "a $x$ b", "a \ufffc b", "a b"],
])("%s %j: %s → %s is refused", (format, source, wrong, right) => {
  expect(fix(source, format, wrong, right)).toBeUndefined();
});
