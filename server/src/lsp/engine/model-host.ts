import { homedir } from "node:os";
import { resolve } from "node:path";
import type { CheckerOptions } from "../../check/checker";
import type { Settings } from "../../project/settings/schema";
import { SpellerPool } from "../../runtime/speller-pool";
import { Lexicon } from "../../spelling/lexicon/lexicon";
import { JUDGE_IS_MISSING } from "../../spelling/loading/judge-folder";
import { resolveModels } from "../../spelling/loading/model-set";

export type ModelChoice = Pick<Settings, "device" | "models">;

/** Keeps the models that the user's settings name. */
export interface Host {
  /** Where the detector runs, once that is known. */
  readonly device?: string;
  /** What the loaded models lack, in one line. */
  readonly warning?: string;
  onNotice?: (message: string) => void;
  /** Gives the same object for as long as the choice is the same. Throws a `ModelError`. */
  load(choice: ModelChoice): CheckerOptions;
  /** Ends the model process. The next `load` starts afresh. */
  unload(): void;
}

export class ModelHost implements Host {
  warning?: string;
  onNotice?: (message: string) => void;
  private loaded?: CheckerOptions & { readonly key: string; readonly speller: SpellerPool };

  constructor(
    private readonly shippedModels: string,
    private readonly cacheFolder: string,
  ) {}

  get device(): string | undefined {
    return this.loaded?.speller.provider;
  }

  load({ device, models: folders }: ModelChoice): CheckerOptions {
    const key = JSON.stringify([device, folders]);
    if (this.loaded?.key === key) return this.loaded;
    this.unload();
    // Relative folders start at the home folder. The working directory is the project's, which must not supply a model.
    const absolute = folders.map((folder) => resolve(homedir(), folder.replace(/^~[\\/]/, "")));
    const models = resolveModels([this.shippedModels, ...absolute]);
    this.warning = models.hasJudge ? undefined : JUDGE_IS_MISSING;
    const onNotice = (message: string) => this.onNotice?.(message);
    const speller = new SpellerPool({ models, device, cacheFolder: this.cacheFolder, onNotice });
    void speller.start();
    try {
      this.loaded = { key, speller, models, dictionary: Lexicon.open(models.lexicon) };
      return this.loaded;
    } catch (error) {
      speller.close();
      throw error;
    }
  }

  unload(): void {
    this.loaded?.speller.close();
    this.loaded = undefined;
  }
}
