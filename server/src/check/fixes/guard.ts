import type { Paragraph } from "../../prose/paragraph";
import type { Finding } from "../finding";
import type { ParagraphLanguage } from "../surrounding-language";
import { SourceLetters, type Wording, wordingsOf } from "./names";

/** What is known of a document from outside its text. */
export interface FileEvidence {
  /** Whether the file's name makes all of its prose guessed. */
  readonly isGuessed: boolean;
  /** For each group, whether one of its wordings stands outside prose in another file of the project, or in a path. */
  findNames(groups: readonly (readonly Wording[])[]): Promise<boolean[]>;
}

/** Keeps unattended fixes of one version of a document from whatever may be more than the writer's running text. */
export class FixGuard {
  private english?: Set<Paragraph>;
  private letters?: SourceLetters;

  constructor(
    private readonly source: string,
    private readonly paragraphs: readonly Paragraph[],
    private readonly languages: readonly ParagraphLanguage[],
    private readonly file?: FileEvidence,
  ) {}

  /** Whether a finding stands in certain prose that is English by its own words or by those around it. */
  isEnglishProse({ paragraph, detection }: Finding): boolean {
    this.english ??= new Set(this.paragraphs.filter((_, at) => this.languages[at] === "english"));
    return this.file?.isGuessed === false && this.english.has(paragraph) && !paragraph.isGuessed(detection);
  }

  /** For each finding, whether its word with a neighbour also stands outside prose, here or anywhere in the project. */
  async areNamedElsewhere(findings: readonly Finding[]): Promise<boolean[]> {
    if (findings.length === 0) return [];
    this.letters ??= new SourceLetters(this.source, this.paragraphs);
    const { letters } = this;
    const groups = findings.map((finding) => wordingsOf(finding, this.source));
    const elsewhere = await this.file?.findNames(groups);
    return groups.map((wordings, at) => elsewhere?.[at] || wordings.some((wording) => letters.names(wording)));
  }
}
