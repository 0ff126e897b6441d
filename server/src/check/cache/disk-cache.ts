import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** With 256 shards, this holds the paragraphs of about 100 MB of prose in at most about 40 MB. */
const ENTRIES_PER_SHARD = 1_500;

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 24);
}

/** What `writeCacheFile` left there; undefined for a file that is missing or damaged. */
export function readCacheFile(path: string): unknown {
  try {
    const text = readFileSync(path, "utf8");
    const body = text.slice(text.indexOf("\n") + 1);
    return text.startsWith(`${digest(body)}\n`) ? JSON.parse(body) : undefined;
  } catch {
    return undefined;
  }
}

/** Readers see the old file or the new one, whole. A cache that cannot be written only costs time. */
export function writeCacheFile(path: string, value: unknown): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const body = JSON.stringify(value);
    writeFileSync(draft, `${digest(body)}\n${body}`, { flag: "wx" });
    try {
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {}
}

/**
 * Answers by the hash of their question, in files that any process may write or delete at any time: the worst that can
 * happen is that an answer is computed again. Each file keeps its newest entries.
 */
export class DiskCache {
  private readonly shards = new Map<string, Map<string, unknown>>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly folder: string,
    /** Whatever the answers depend on beside their question. */
    private readonly salt: string,
  ) {}

  get(question: string): unknown {
    const [name, key] = this.locate(question);
    return this.shard(name).get(key);
  }

  set(question: string, answer: unknown): void {
    const [name, key] = this.locate(question);
    const shard = this.shard(name).set(key, answer);
    if (shard.size > ENTRIES_PER_SHARD) shard.delete(shard.keys().next().value as string);
    this.changed.add(name);
  }

  /** Writes what is new, together with what other processes have written meanwhile. */
  save(): void {
    for (const name of this.changed) {
      const merged = this.read(name);
      for (const [key, answer] of this.shard(name)) merged.set(key, answer);
      writeCacheFile(join(this.folder, name), [...merged].slice(-ENTRIES_PER_SHARD));
    }
    this.changed.clear();
    this.shards.clear();
  }

  private locate(question: string): [string, string] {
    const hash = digest(`${this.salt}\n${question}`);
    return [hash.slice(0, 2), hash.slice(2)];
  }

  private shard(name: string): Map<string, unknown> {
    const shard = this.shards.get(name) ?? this.read(name);
    this.shards.set(name, shard);
    return shard;
  }

  private read(name: string): Map<string, unknown> {
    return new Map(readCacheFile(join(this.folder, name)) as [string, unknown][] | undefined);
  }
}
