import { closeSync, constants, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import envPaths from "env-paths";
import { Refusal, refuseLargeFile } from "../../check/limits";
import { decode, isUtf8, nameOfEncoding, UTF8 } from "./encodings";

export interface FileText {
  /** Without the byte order mark, as an editor holds it. */
  readonly text: string;
  readonly bom: boolean;
}

/** For settings and lists, which are in UTF-8 whatever the documents are in. */
export const NOT_UTF8 = "not valid UTF-8: save it with that encoding";

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  ELOOP: "a loop of symbolic links",
  EISDIR: "not a regular file",
  ENXIO: "not a regular file",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the system allows",
};

/** A file system error in a few words, without its path. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return CAUSES[code ?? ""] ?? message;
}

/** Throws a `Refusal` for whatever is not a regular file of text within the size limit. */
export function readText(path: string, encoding = UTF8): FileText {
  return decodeText(readBytes(path), encoding);
}

/** As `readText`, for a document: the refusal of bytes that are no text names the setting that says how to read them. */
export function readDocument(path: string, encoding: string): FileText {
  return decodeDocument(readBytes(path), encoding);
}

/**
 * For rules and definitions, which are never written back: a byte that is no text, such as a Latin-1 name in a comment
 * of a UTF-8 file, becomes U+FFFD, and the rest still counts. Otherwise it throws like `readText`.
 */
export function readLeniently(path: string, encoding = UTF8): string {
  return decodeText(readBytes(path), encoding, false).text;
}

/** Throws a `Refusal` for whatever is not a regular file within the size limit. */
export function readBytes(path: string): Buffer {
  let file: number | undefined;
  try {
    // Opening a pipe would otherwise wait for a writer.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Refusal("unreadable", "not a regular file");
    refuseLargeFile(stats.size);
    // Files under /proc say that their size is 0, and reading some of them never ends.
    return stats.size > 0 ? readFileSync(file) : Buffer.alloc(0);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("unreadable", causeOf(error));
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Throws like `readDocument`. */
export function decodeDocument(bytes: Uint8Array, encoding: string): FileText {
  try {
    return decodeText(bytes, encoding);
  } catch (error) {
    const example = bytes.includes(0) ? "utf-16le" : isUtf8(encoding) ? "latin1" : UTF8;
    const advice = `name its encoding with the setting "encoding", as in --encoding ${example}`;
    throw new Refusal("unreadable", `${(error as Error).message}; ${advice}`);
  }
}

function decodeText(bytes: Uint8Array, encoding: string, fatal = true): FileText {
  const name = nameOfEncoding(encoding);
  const binary = () => new Refusal("unreadable", `not ${name} text: it holds binary data or is saved as UTF-16`);
  // Images and archives are turned away before the cost of decoding them.
  if (isUtf8(encoding) && bytes.includes(0)) throw binary();
  let text: string;
  try {
    text = decode(bytes, encoding, fatal);
  } catch {
    throw new Refusal("unreadable", `not valid ${name}`);
  }
  if (text.includes("\0")) throw binary();
  const bom = text.startsWith("\uFEFF");
  return { text: bom ? text.slice(1) : text, bom };
}

/** Undefined for whatever `readLeniently` refuses. */
export function tryReadText(path: string, encoding = UTF8): string | undefined {
  try {
    return readLeniently(path, encoding);
  } catch {
    return undefined;
  }
}

/** The `stamp` changes when the file does. Undefined for a path that leads nowhere. */
export function stampOf(path: string): { stamp: string; size: number; isFolder: boolean } | undefined {
  try {
    const stats = statSync(path);
    return {
      stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`,
      size: stats.size,
      isFolder: stats.isDirectory(),
    };
  } catch {
    return undefined;
  }
}

/** Whether `path` is the folder or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The folder and all above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** The way from the folder to the path, with forward slashes on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/");
}

/** Not where env-paths would put it on macOS and Windows, since users' lists already lie here. */
export function userWordList(): string {
  const usual = (process.platform === "win32" && process.env.APPDATA) || join(homedir(), ".config");
  return join(process.env.XDG_CONFIG_HOME || usual, "misprint", "words");
}

export function userCacheFolder(): string {
  const { XDG_CACHE_HOME: chosen } = process.env;
  return chosen ? join(chosen, "misprint") : envPaths("misprint", { suffix: "" }).cache;
}
