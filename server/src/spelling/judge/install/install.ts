import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ModelError } from "../../model-error";
import { writeNetwork } from "./graph";
import { GraphWriter } from "./onnx-writer";
import { halfProducts, integerProducts, type Products } from "./products";
import { publishedFile, SOURCE, sha256Of, TOKENIZER_SHA256 } from "./published";
import { quantise } from "./weights";
import { storedArrays } from "./weights-file";

/** What `quantise` makes. The scorer is fitted on these very weights, so it is refitted when they change. */
const WEIGHTS_SHA256 = "438f35d3ee4da5283eee11f2a97cb30c65f9b1102ce4a01d519dcb7c62693f39";

const FILES = {
  weights: "judge.safetensors",
  tokenizer: "tokenizer.json",
  cpu: "judge.cpu.onnx",
  gpu: "judge.gpu.onnx",
};

export interface InstallOptions {
  /** Becomes a model folder with the one role `judge`. */
  readonly folder: string;
  /** Keeps what was fetched and made, for the next installation. */
  readonly cacheFolder: string;
  /** In place of the hub: a folder with the published files, or the judge's folder of another installation. */
  readonly from?: string;
  /** Hears of each slow step before it starts. */
  readonly onStep?: (message: string) => void;
}

/** Does only what is left to do, and mends damaged files. Rejects with a `ModelError` if the published files cannot be had. */
export async function installJudge({ folder, cacheFolder, from, onStep }: InstallOptions): Promise<void> {
  const obtain = async (name: string, sha256: string, make: () => Promise<Buffer>) => {
    const [installed, cached] = [join(folder, name), join(cacheFolder, "judge", sha256)];
    const found = readIntact(installed, sha256) ?? readIntact(cached, sha256);
    if (found) return found;
    const made = (from && readIntact(join(from, name), sha256)) || (await make());
    if (sha256Of(made) !== sha256) throw new ModelError(`The judge's ${name} came out wrong: ${sha256Of(made)}`);
    try {
      replace(cached, made);
    } catch {
      // A read-only home folder only costs the next installation a download.
    }
    return made;
  };
  const tokenizer = await obtain(FILES.tokenizer, TOKENIZER_SHA256, () => publishedFile("tokenizer.json", from));
  const weights = await obtain(FILES.weights, WEIGHTS_SHA256, async () => {
    if (!from) onStep?.(`Downloading the judge, ${SOURCE.name} (269 MB)`);
    const published = await publishedFile("model.safetensors", from);
    onStep?.("Making the judge's 8-bit weights");
    return quantise(published);
  });
  const contents = {
    [FILES.weights]: weights,
    [FILES.tokenizer]: tokenizer,
    [FILES.cpu]: graphOf(weights, integerProducts),
    [FILES.gpu]: graphOf(weights, halfProducts),
  };
  // The manifest comes last, since it is what says that the judge is there.
  for (const [name, bytes] of Object.entries({ ...contents, "manifest.json": manifestOf(contents) }))
    if (!readIfThere(join(folder, name))?.equals(bytes)) replace(join(folder, name), bytes);
}

function graphOf(weights: Buffer, products: (graph: GraphWriter) => Products): Buffer {
  const graph = new GraphWriter(FILES.weights, storedArrays(weights));
  writeNetwork(graph, products(graph));
  return graph.toBytes();
}

function manifestOf(contents: Readonly<Record<string, Buffer>>): Buffer {
  const judge = {
    name: SOURCE.name,
    revision: SOURCE.revision,
    tokenizer: FILES.tokenizer,
    graph: { cpu: FILES.cpu, gpu: FILES.gpu },
    files: Object.keys(contents),
  };
  const files = Object.entries(contents).map(([name, bytes]) => [
    name,
    { bytes: bytes.length, sha256: sha256Of(bytes) },
  ]);
  return Buffer.from(`${JSON.stringify({ format: 2, roles: { judge }, files: Object.fromEntries(files) }, null, 2)}\n`);
}

function readIfThere(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function readIntact(path: string, sha256: string): Buffer | undefined {
  const bytes = readIfThere(path);
  return bytes && sha256Of(bytes) === sha256 ? bytes : undefined;
}

/** A running server may have the old file mapped, so the new one takes its place in one step. */
function replace(path: string, bytes: Buffer): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
