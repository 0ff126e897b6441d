import { isBinaryFile } from "@cspell/filetypes";
import { Refusal } from "../../check/limits";
import { decode } from "./encodings";
import { type FileText, readBytes } from "./files";

/**
 * Reads a file of which only the code is checked. That may be any file of a project, so none is an error for what it
 * holds: a binary one has no text and only its name is checked, and a byte that is no text becomes U+FFFD.
 */
export function readCode(path: string, encoding: string): FileText {
  try {
    const text = isBinaryFile(path) ? "" : decode(readBytes(path), encoding, false);
    const bom = text.startsWith("\uFEFF");
    return { text: text.includes("\0") ? "" : text.slice(Number(bom)), bom };
  } catch (error) {
    throw error instanceof Refusal && error.reason === "limit" ? new Refusal("excluded", error.message) : error;
  }
}
