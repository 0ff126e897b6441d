import { join } from "node:path";
import { version } from "../../../package.json";
import { NO_PROSE, type Paragraph } from "../prose/paragraph";
import type { Dictionary } from "../spelling/dictionary";
import type { Sensitivity, Speller } from "../spelling/speller";
import { CachedSpeller } from "./cache";
import { DiskCache } from "./disk-cache";
import { Language } from "./language";
import type { Thresholds } from "./policy";
import { Proofreader } from "./proofreader";
import type { Report } from "./report";

export interface CheckerOptions {
  readonly speller: Speller;
  readonly dictionary: Dictionary;
  readonly models: { readonly fingerprint: string; readonly thresholds: Thresholds };
  /** Where the models' answers are kept between runs, by `save`. Without it they stay in memory. */
  readonly cacheFolder?: string;
}

/** One set of models with the caches that all documents share. */
export class Checker {
  readonly speller: CachedSpeller;
  readonly language: Language;
  readonly thresholds: Thresholds;
  /** Changes whenever anything that was cached on disk may have. */
  readonly fingerprint: string;
  private readonly disk?: DiskCache;

  constructor({ speller, dictionary, models, cacheFolder }: CheckerOptions) {
    this.fingerprint = `${version} ${models.fingerprint}`;
    this.disk = cacheFolder ? new DiskCache(join(cacheFolder, "answers-1"), this.fingerprint) : undefined;
    this.speller = new CachedSpeller(speller, this.disk);
    this.language = new Language(dictionary);
    this.thresholds = models.thresholds;
  }

  /** Checks a line of plain text as a text of its own, without the two rules. */
  async checkLine(line: string, sensitivity: Sensitivity): Promise<Report> {
    const paragraph: Paragraph = {
      text: line,
      span: { start: 0, end: line.length },
      quoted: false,
      sourceSpan: (span) => span,
      sourceEdits: (edit) => [edit],
    };
    const proof = await new Proofreader(this).read(line, { ...NO_PROSE, paragraphs: [paragraph] });
    return proof({ sensitivity, rules: false });
  }

  /** Writes the disk cache, if there is one. It never throws. */
  save(): void {
    this.disk?.save();
  }
}
