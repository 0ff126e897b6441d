import { Checker } from "../check/checker";
import { userCacheFolder } from "../project/disk/files";
import { SETTINGS, type Settings } from "../project/settings/schema";
import { SpellerPool } from "../runtime/speller-pool";
import { Lexicon } from "../spelling/lexicon/lexicon";
import { JUDGE_IS_MISSING } from "../spelling/loading/judge-folder";
import { type ModelSet, resolveModels } from "../spelling/loading/model-set";
import { clearProgress, warn } from "./terminal";

/** The cache is saved this often, so that a long check which is interrupted keeps most of its work. */
const SAVE_INTERVAL_MS = 30_000;

export interface Installation {
  readonly version: string;
  /** The folder of the models that come with the package. */
  readonly shippedModels: string;
}

/** The settings that every command takes. Model folders are absolute. */
export type Flags = Partial<Pick<Settings, "sensitivity" | "dialect" | "code" | "encoding" | "device" | "models">>;

/** The models and caches of one command. */
export interface CommandContext {
  readonly version: string;
  readonly flags: Flags;
  readonly models: ModelSet;
  readonly speller: SpellerPool;
  readonly checker: Checker;
  /** Undefined when nothing is to be kept between runs. */
  readonly cacheFolder?: string;
  /** Aborts when the command is over, to stop work that nobody waits for. */
  readonly ended: AbortSignal;
}

export async function withContext(
  { version, shippedModels, flags, cache }: Installation & { readonly flags: Flags; readonly cache: boolean },
  work: (context: CommandContext) => Promise<void>,
): Promise<void> {
  const models = resolveModels([shippedModels, ...(flags.models ?? [])]);
  if (!models.hasJudge) warn(JUDGE_IS_MISSING);
  const device = flags.device ?? SETTINGS.device.default;
  const speller = new SpellerPool({ models, device, cacheFolder: userCacheFolder() });
  const ending = new AbortController();
  try {
    // A GPU that is not there is an error even when the cache holds every answer.
    if (device === "gpu") await speller.start();
    const cacheFolder = cache ? userCacheFolder() : undefined;
    const checker = new Checker({ speller, dictionary: Lexicon.open(models.lexicon), models, cacheFolder });
    setInterval(() => checker.save(), SAVE_INTERVAL_MS).unref();
    process.on("exit", () => checker.save());
    await work({ version, flags, models, speller, checker, cacheFolder, ended: ending.signal });
  } finally {
    ending.abort();
    clearProgress();
    speller.close();
  }
}
