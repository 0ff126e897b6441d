import { join } from "node:path";
import { NO_PROSE, type Paragraph } from "../prose/paragraph";
import type { Dictionary } from "../spelling/dictionary";
import type { Sensitivity, Speller } from "../spelling/speller";
import { BUILD } from "./cache/build";
import { CachedSpeller } from "./cache/cached-speller";
import { DiskCache, removeReadableCaches } from "./cache/disk-cache";
import { DocumentAnalysis } from "./document-analysis";
import type { CheckingModels, Thresholds } from "./models";
import type { Report } from "./report";
import { WordFacts } from "./vocabulary/word-facts";

export interface CheckerOptions {
  readonly speller: Speller;
  readonly dictionary: Dictionary;
  readonly models: { readonly fingerprint: string; readonly thresholds: Thresholds };
  /** Where the models' answers are kept between runs, by `save`. Without it they stay in memory. */
  readonly cacheFolder?: string;
}

/** One set of models with the caches that all documents share. */
export class Checker implements CheckingModels {
  readonly speller: CachedSpeller;
  readonly wordFacts: WordFacts;
  readonly thresholds: Thresholds;
  /** Identifies the build and the models. Answers on disk count only under the fingerprint that they were saved with. */
  readonly fingerprint: string;
  private readonly disk?: DiskCache;

  constructor({ speller, dictionary, models, cacheFolder }: CheckerOptions) {
    this.fingerprint = `${BUILD} ${models.fingerprint}`;
    this.disk = cacheFolder ? new DiskCache(join(cacheFolder, "answers-2"), this.fingerprint) : undefined;
    if (cacheFolder) removeReadableCaches(cacheFolder);
    this.speller = new CachedSpeller(speller, this.disk);
    this.wordFacts = new WordFacts(dictionary);
    this.thresholds = models.thresholds;
  }

  /** Checks a line of plain text as a text of its own, for spelling alone and without the rules. */
  async checkLine(line: string, sensitivity: Sensitivity): Promise<Report> {
    const paragraph: Paragraph = {
      text: line,
      span: { start: 0, end: line.length },
      quoted: false,
      role: "text",
      setApart: () => undefined,
      isGuessed: () => false,
      sourceSpan: (span) => span,
      sourceEdits: (edit) => [edit],
    };
    const build = await new DocumentAnalysis(this, { sensitivity, spellingOnly: true }).analyze(line, {
      ...NO_PROSE,
      paragraphs: [paragraph],
    });
    return build({ sensitivity, rules: false });
  }

  /** Writes the disk cache, if there is one. It never throws. */
  save(): void {
    this.disk?.save();
  }
}
