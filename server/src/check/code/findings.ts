// The findings of the kind `code`: known misspellings in all that a file holds besides its prose, and in its name.

import { directivesInLines, disabledSpans } from "../../prose/directives";
import { firstIndex } from "../../prose/mapped-text";
import type { Paragraph, Prose } from "../../prose/paragraph";
import { casedLike } from "../../text/casing";
import { overlaps, type Span } from "../../text/span";
import { splitWords } from "../../text/words";
import type { Finding } from "../finding";
import { PlaceMatcher } from "../ignored-places";
import { KINDS } from "../kinds";
import { LIMITS, type Notice, tooManyFindings } from "../limits";
import type { Policy } from "../policy";
import type { WordFacts } from "../vocabulary/word-facts";
import { WordList } from "../vocabulary/word-list";
import { isOwnCode } from "./files";
import { ProseWords } from "./prose-words";
import { type CodeWord, scan } from "./scan";

/** Most known misspellings in a project's own code are errors, so each counts at every sensitivity. */
const CONFIDENCE = 0.9;

export interface CodeRequest {
  readonly source: string;
  readonly prose: Prose;
  /** The file's path from the project's folder, with forward slashes; empty for untitled text. */
  readonly name: string;
  readonly checksName: boolean;
  /** Checks only the lines that touch one of these spans. */
  readonly only?: readonly Span[];
}

/** What is found in one version of a file before the policy is applied. It runs no model. */
export class CodeAnalysis {
  private readonly inName: readonly Finding[];
  private readonly inSource: readonly Finding[];
  private readonly allowedInFile: WordList;

  constructor(
    private readonly request: CodeRequest,
    wordFacts: WordFacts,
  ) {
    const { source, prose, name, checksName, only } = request;
    const inName = checksName ? scan(name, wordFacts) : [];
    this.inName = inName.map((word) => findingAt(name, word));
    const found = isOwnCode(name, source) ? scan(source, wordFacts) : [];
    const directives = found.length + inName.length > 0 ? directivesInLines(source) : [];
    this.allowedInFile = new WordList([
      ...prose.words,
      ...directives.flatMap(({ action, words }) => (action === "words" ? words : [])),
    ]);
    const disabled = disabledSpans(source, directives);
    const proseWords = new ProseWords(source, prose.paragraphs);
    // A name in a sentence is code all the same.
    const isCode = (word: CodeWord) => word.name.length > word.end - word.start || !proseWords.holds(word);
    this.inSource = found
      .filter(
        (word) => !touches(disabled, word) && (!only || only.some((span) => overlaps(span, word))) && isCode(word),
      )
      .map((word) => findingAt(source, word));
  }

  /** `taken` are the findings in the prose, in order; they win where they overlap. */
  report(policy: Policy, taken: readonly Span[]): { findings: Finding[]; notices: Notice[] } {
    const { source, name } = this.request;
    const inName = this.unsilenced(name, this.inName, policy).map(asFindingInName);
    const findings = [
      ...inName,
      ...this.unsilenced(source, this.inSource, policy).filter((one) => !touches(taken, one)),
    ];
    const [firstLeftOut] = findings.splice(LIMITS.findingsPerFile);
    return { findings, notices: firstLeftOut ? [tooManyFindings(firstLeftOut.start)] : [] };
  }

  private unsilenced(text: string, findings: readonly Finding[], { allowed, imported, ignored, patterns }: Policy) {
    if (findings.length === 0) return [];
    const lists = [this.allowedInFile, allowed, imported];
    const isInMatch = patterns?.matcher(text);
    const places =
      ignored &&
      new PlaceMatcher(
        ignored,
        text,
        findings.map(({ paragraph }) => paragraph),
      );
    return findings.filter((finding) => {
      const { word, identifier = word, paragraph, detection } = finding;
      const isListed = lists.some(
        (list) =>
          list?.allows(word) ||
          list?.allows(identifier) ||
          list?.allowsPhraseAt(() => splitWords(paragraph.text), detection),
      );
      return !isListed && !isInMatch?.(finding) && !places?.ignores(finding);
    });
  }
}

/** `spans` are in order and apart from each other. */
function touches(spans: readonly Span[], { start, end }: Span): boolean {
  const next = spans[firstIndex(spans.length, (at) => spans[at].end > start)];
  return next !== undefined && next.start < end;
}

function findingAt(source: string, { start, end, name, line, fixes }: CodeWord): Finding {
  const word = source.slice(start, end);
  const placed = (span: Span) => ({ start: span.start + line.start, end: span.end + line.start });
  // A name cannot hold an apostrophe or a space.
  const usable = fixes.map((fix) => ({
    ...fix,
    text: casedLike(name === word ? fix.text : fix.text.replace(/[' ]/, ""), word),
  }));
  const paragraph: Paragraph = {
    text: source.slice(line.start, line.end),
    span: line,
    quoted: false,
    role: "text",
    setApart: () => undefined,
    isGuessed: () => true,
    sourceSpan: placed,
    sourceEdits: (edit) => [{ ...edit, ...placed(edit) }],
  };
  const [kind, confidence] = ["code", CONFIDENCE] as const;
  const message = name === word ? KINDS.code.message(word) : `"${word}" in "${name}" looks misspelled`;
  const detection = { start: start - line.start, end: end - line.start, kind, confidence, fixes: usable };
  return {
    start,
    end,
    kind,
    text: word,
    word,
    identifier: name,
    confidence,
    message,
    sensitivity: "low",
    paragraph,
    detection,
  };
}

/** It stands at the start of the file, and no edit of the text mends it. */
function asFindingInName(finding: Finding): Finding {
  const { word, end, paragraph } = finding;
  const isInFolder = paragraph.text.includes("/", end);
  const from = paragraph.text.lastIndexOf("/", end - 1) + 1;
  const identifier = paragraph.text.slice(from).split("/")[0];
  return {
    ...finding,
    start: 0,
    end: 0,
    identifier,
    message: `"${word}" in the name of the ${isInFolder ? "folder" : "file"} "${identifier}" looks misspelled`,
    paragraph: { ...paragraph, sourceEdits: () => undefined },
  };
}
