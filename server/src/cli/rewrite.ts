// From fixes to the bytes of a file, or to a patch for it.

import { realpathSync } from "node:fs";
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import type { ChosenFix } from "../check/finding";
import { decode, encode, nameOfEncoding, UTF8 } from "../project/disk/encodings";
import { type FileText, readBytes } from "../project/disk/files";
import { refuseReadOnly, replaceFile } from "../project/disk/replace-file";
import { print, printVerbatim } from "./terminal";

/** The text as the file holds it, byte order mark included. */
export function stored({ text, bom }: FileText): string {
  return bom ? `\uFEFF${text}` : text;
}

/** Why a fix cannot be written into a file; undefined if it can. */
export function whyNotEncodable({ edits }: ChosenFix["fix"], encoding: string): string | undefined {
  const char = edits.flatMap(({ text }) => [...text]).find((one) => !encode(one, encoding));
  return char && `the encoding ${nameOfEncoding(encoding)} has no "${char}"`;
}

/** Replaces a file's text if it still is `before`. Links to it stay. */
export function rewrite(path: string, before: string, after: string, encoding = UTF8): void {
  refuseReadOnly(path);
  const bytes = bytesOf(after, encoding);
  // Where two hard links to one file are fixed, the second already has the new text.
  if (readBytes(path).equals(bytes)) return;
  savedBytes(path, before, encoding);
  replaceFile(realpathSync(path), bytes);
}

/** Prints the patch by which `git apply` would do what `rewrite` does. `name` starts at the repository's root. */
export async function printPatch(name: string, path: string, before: string, after: string, encoding: string) {
  const old = savedBytes(path, before, encoding);
  if (process.stdout.isTTY) return printVerbatim(patch(name, before, after));
  // Git compares bytes. Latin-1 gives each byte a character of its own, and the patch's header is all ASCII.
  const ofBytes = patch(name, old.toString("latin1"), bytesOf(after, encoding).toString("latin1"));
  await print(Buffer.from(ofBytes, "latin1"));
}

function patch(name: string, before: string, after: string): string {
  const [from, to] = ["a", "b"].map((side) => `${side}/${name.replace(/^\//, "")}`);
  const changes = structuredPatch(from, to, before, after, undefined, undefined, { context: 3 });
  // Only under git's own header does `git apply` start paths at the repository's root.
  return formatPatch({ ...changes, isGit: true }, FILE_HEADERS_ONLY);
}

/** A file's bytes. It throws unless writing `text` would give just those, so that a fix changes nothing but its word. */
function savedBytes(path: string, text: string, encoding: string): Buffer {
  const bytes = readBytes(path);
  if (encode(text, encoding)?.equals(bytes)) return bytes;
  if (decode(bytes, encoding, false) !== text) throw new Error("the file changed while it was being checked");
  // Some encodings have two ways to write one character, and only one of them comes back.
  throw new Error(`writing it as ${nameOfEncoding(encoding)} would change bytes that no fix touches`);
}

function bytesOf(text: string, encoding: string): Buffer {
  const bytes = encode(text, encoding);
  if (!bytes) throw new Error(`the encoding ${nameOfEncoding(encoding)} cannot hold the new text`);
  return bytes;
}
