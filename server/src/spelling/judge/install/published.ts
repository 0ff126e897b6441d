// The only code in Misprint that uses the network. Checking never calls it.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ModelError } from "../../model-error";

export const SOURCE = { name: "HuggingFaceTB/SmolLM2-135M", revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2" };

const SHA256 = {
  "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
  "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
};
export type PublishedFile = keyof typeof SHA256;
export const TOKENIZER_SHA256 = SHA256["tokenizer.json"];

/** A download is given up after this many milliseconds without a byte. */
const SILENCE = 60_000;

export function sha256Of(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** A file of the pinned revision, from a folder or else from the hub. HF_ENDPOINT names a mirror, as for the hub's own tools. */
export async function publishedFile(name: PublishedFile, folder?: string): Promise<Buffer> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const place = folder ? join(folder, name) : `${hub}/${SOURCE.name}/resolve/${SOURCE.revision}/${name}`;
  const bytes = await (folder ? readFile(place) : download(place)).catch((error) => {
    const reason = error.code === "ENOENT" ? "there is no such file" : (error.cause?.message ?? error.message);
    throw new ModelError(`Cannot get ${place}: ${reason || error.cause.code}`);
  });
  if (sha256Of(bytes) === SHA256[name]) return bytes;
  throw new ModelError(`${place} is not the file of ${SOURCE.name} at ${SOURCE.revision}: its checksum is wrong`);
}

async function download(url: string): Promise<Buffer> {
  const controller = new AbortController();
  const watchdog = setTimeout(() => controller.abort(new Error("the server stopped answering")), SILENCE);
  try {
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body) {
      chunks.push(chunk);
      watchdog.refresh();
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(watchdog);
    controller.abort();
  }
}
