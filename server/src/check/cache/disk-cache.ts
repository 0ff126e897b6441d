import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";

/** With 256 shards, a cache takes at most about 50 MB. */
const BYTES_PER_SHARD = 200_000;
const CIPHER = "aes-256-ctr";
const IV_BYTES = 16;
/** Compressing less text than this costs more than it saves. */
const SHORTEST_COMPRESSED = 500;
/** Marks a compressed entry; no base64 text starts with it. */
const COMPRESSED = "*";
/** Earlier versions kept terms, suggestions and paths in these as plain text. */
const READABLE_FOLDERS = ["answers-1", "terms-2"];

export function removeReadableCaches(cacheFolder: string): void {
  try {
    for (const name of READABLE_FOLDERS) rmSync(join(cacheFolder, name), { recursive: true, force: true });
  } catch {
    // The next run tries again.
  }
}

/**
 * Answers by their question, in files that any process may write or delete at any time: the worst that can happen is
 * that an answer is computed again. Each file keeps its newest entries. An answer is encrypted with a key that is made
 * from its question, so only someone who still has the text can read what was found in it.
 */
export class DiskCache {
  private readonly shards = new Map<string, Map<string, string>>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly folder: string,
    /** Whatever the answers depend on beside their question. */
    private readonly salt: string,
  ) {}

  get(question: string): unknown {
    const { name, id, key } = this.locate(question);
    const entry = this.shard(name).get(id);
    return entry === undefined ? undefined : decrypt(entry, key);
  }

  set(question: string, answer: unknown): void {
    const { name, id, key } = this.locate(question);
    this.shard(name).set(id, encrypt(answer, key));
    this.changed.add(name);
  }

  /** Writes what is new, together with what other processes have written meanwhile, and frees the memory. */
  save(): void {
    for (const name of this.changed) {
      writeShard(join(this.folder, name), newest([...new Map([...this.read(name), ...this.shard(name)])]));
    }
    this.changed.clear();
    this.shards.clear();
  }

  /** The part of the hash that is stored tells nothing of the part that is the key. */
  private locate(question: string) {
    const hash = createHash("sha512").update(`${this.salt}\n`).update(question).digest();
    return { name: hash.toString("hex", 0, 1), id: hash.toString("base64", 1, 13), key: hash.subarray(32) };
  }

  private shard(name: string): Map<string, string> {
    const shard = this.shards.get(name) ?? this.read(name);
    this.shards.set(name, shard);
    return shard;
  }

  /** A file that is missing or damaged is empty. */
  private read(name: string): Map<string, string> {
    try {
      const text = readFileSync(join(this.folder, name), "utf8");
      const body = text.slice(text.indexOf("\n") + 1);
      return new Map(text.startsWith(`${checksum(body)}\n`) ? JSON.parse(body) : []);
    } catch {
      return new Map();
    }
  }
}

function encrypt(answer: unknown, key: Buffer): string {
  const json = JSON.stringify(answer);
  const isLong = json.length >= SHORTEST_COMPRESSED;
  const iv = randomBytes(IV_BYTES);
  const bytes = createCipheriv(CIPHER, key, iv).update(isLong ? deflateRawSync(json) : Buffer.from(json));
  return (isLong ? COMPRESSED : "") + Buffer.concat([iv, bytes]).toString("base64");
}

function decrypt(entry: string, key: Buffer): unknown {
  const isLong = entry.startsWith(COMPRESSED);
  const stored = Buffer.from(isLong ? entry.slice(1) : entry, "base64");
  const bytes = createDecipheriv(CIPHER, key, stored.subarray(0, IV_BYTES)).update(stored.subarray(IV_BYTES));
  return JSON.parse((isLong ? inflateRawSync(bytes) : bytes).toString());
}

function newest(entries: [string, string][]): [string, string][] {
  let bytes = 0;
  const lastDropped = entries.findLastIndex(([id, entry]) => {
    const isFull = bytes > BYTES_PER_SHARD;
    bytes += id.length + entry.length + '["",""],'.length;
    return isFull;
  });
  return entries.slice(lastDropped + 1);
}

function checksum(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 24);
}

/** Readers see the old file or the new one, whole. A cache that cannot be written only costs time. */
function writeShard(path: string, entries: [string, string][]): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const body = JSON.stringify(entries);
    try {
      writeFileSync(draft, `${checksum(body)}\n${body}`, { flag: "wx" });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {}
}
