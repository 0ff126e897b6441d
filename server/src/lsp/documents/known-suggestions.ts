import { LRUCache } from "lru-cache";
import type { Finding, Fix } from "../../check/finding";
import { withSureness } from "../../check/sureness";
import { quote } from "../editor/quote";

const MOST_PARAGRAPHS = 500;

interface FirstSuggestion {
  readonly text: string;
  /** Whether making it would harm the markup, so that no quick fix offers it. */
  readonly isBlocked: boolean;
}

/** Remembers the first suggestion of each finding that code actions were asked for, until its paragraph changes. */
export class KnownSuggestions {
  private readonly byParagraph = new LRUCache<string, Map<string, FirstSuggestion>>({ max: MOST_PARAGRAPHS });
  private dialect?: string;

  /** Suggestions are spelled in the project's dialect, so they go when that changes. */
  spellIn(dialect: string): void {
    if (dialect !== this.dialect) this.byParagraph.clear();
    this.dialect = dialect;
  }

  learn(finding: Finding, { text, edits }: Fix): void {
    const known = this.byParagraph.get(finding.paragraph.text) ?? new Map();
    this.byParagraph.set(finding.paragraph.text, known.set(keyOf(finding), { text, isBlocked: edits.length === 0 }));
  }

  /** The finding, with the suggestion in its message if one is known. */
  annotate(finding: Finding): Finding {
    return withSuggestion(finding, this.byParagraph.get(finding.paragraph.text)?.get(keyOf(finding)));
  }
}

/** The finding with its whole message. A rule or a term of the project brings its own first suggestion. */
export function withSuggestion(finding: Finding, suggested?: FirstSuggestion): Finding {
  const { detection } = finding;
  const suggestion = detection.fixes?.[0]?.text ?? detection.term ?? suggested?.text;
  const message = withSureness(finding);
  const sentences = [];
  if (suggestion && !finding.message.includes(`"${suggestion}"`)) sentences.push(`Did you mean ${quote(suggestion)}?`);
  // A finding in the file's name has an empty span, and no markup is in its way.
  if (suggested?.isBlocked && finding.start < finding.end)
    sentences.push("Change it by hand, since a quick fix would harm the markup here.");
  return { ...finding, message: sentences.length === 0 ? message : `${message}. ${sentences.join(" ")}` };
}

function keyOf({ detection }: Finding): string {
  return `${detection.start} ${detection.end}`;
}
