import { LRUCache } from "lru-cache";
import type { Finding } from "../../check/finding";
import { quote } from "../editor/quote";

const MOST_PARAGRAPHS = 500;

/** The first suggestions that code actions have brought for one document. They last as long as their paragraphs' text. */
export class KnownSuggestions {
  private readonly byParagraph = new LRUCache<string, Map<string, string>>({ max: MOST_PARAGRAPHS });
  private dialect?: string;

  /** Suggestions are spelled in the project's dialect, so they go when that changes. */
  spellIn(dialect: string): void {
    if (dialect !== this.dialect) this.byParagraph.clear();
    this.dialect = dialect;
  }

  learn(finding: Finding, suggestion: string): void {
    const known = this.byParagraph.get(finding.paragraph.text) ?? new Map();
    this.byParagraph.set(finding.paragraph.text, known.set(keyOf(finding), suggestion));
  }

  /** The finding, with the suggestion in its message if one is known. */
  annotate(finding: Finding): Finding {
    return withSuggestion(finding, this.byParagraph.get(finding.paragraph.text)?.get(keyOf(finding)));
  }
}

/** A rule or a term of the project brings the first suggestion along. */
export function withSuggestion(finding: Finding, suggested?: string): Finding {
  const { message, detection } = finding;
  const suggestion = detection.fixes?.[0]?.text ?? detection.term ?? suggested;
  if (!suggestion || message.includes(`"${suggestion}"`)) return finding;
  return { ...finding, message: `${message}. Did you mean ${quote(suggestion)}?` };
}

function keyOf({ detection }: Finding): string {
  return `${detection.start} ${detection.end}`;
}
