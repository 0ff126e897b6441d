// From a file's bytes to its text and back, in the encoding that the setting names.

export const UTF8 = "utf-8";
/** It follows the words "must be". */
export const ENCODING_EXPECTED = 'the name of an encoding, such as "utf-8", "latin1" or "windows-1252"';

/**
 * The library follows the web, where these names stand for Windows code pages. To LaTeX and other tools they mean what
 * they say, so a curly quotation mark must not be written into such a file.
 */
const STRICT_NAMES: Readonly<Record<string, string>> = {
  ascii: "cp20127",
  usascii: "cp20127",
  latin1: "cp28591",
  l1: "cp28591",
  iso88591: "cp28591",
  latin5: "cp28599",
  iso88599: "cp28599",
};
/** The library has these too, but they are ways to write bytes as text. */
const NOT_FOR_FILES = new Set(["base64", "hex", "binary"]);

/** The library takes a while to load, and most projects are in UTF-8. */
function iconv() {
  return require("iconv-lite") as typeof import("iconv-lite");
}

function bareName(encoding: string): string {
  return encoding.toLowerCase().replace(/[^a-z\d]/g, "");
}

function libraryName(encoding: string): string {
  return STRICT_NAMES[bareName(encoding)] ?? encoding;
}

export function isUtf8(encoding: string): boolean {
  return bareName(encoding) === "utf8";
}

export function isEncoding(name: string): boolean {
  return isUtf8(name) || (!NOT_FOR_FILES.has(bareName(name)) && iconv().encodingExists(name));
}

/** The encoding's name for a message. */
export function nameOfEncoding(encoding: string): string {
  return isUtf8(encoding) ? "UTF-8" : encoding;
}

/** A byte order mark stays in the text. With `fatal`, bytes that are no text throw; otherwise they become U+FFFD. */
export function decode(bytes: Uint8Array, encoding: string, fatal: boolean): string {
  return isUtf8(encoding)
    ? new TextDecoder(UTF8, { fatal, ignoreBOM: true }).decode(bytes)
    : iconv().decode(bytes, libraryName(encoding), { fatal, stripBOM: false });
}

/** Decodes a stream piece by piece, and throws for bytes that are no text. A call without bytes ends the stream. */
export function streamDecoder(encoding: string): (bytes?: Uint8Array) => string {
  if (isUtf8(encoding)) {
    const decoder = new TextDecoder(UTF8, { fatal: true });
    return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
  }
  const decoder = iconv().getDecoder(libraryName(encoding), { fatal: true });
  return (bytes) => (bytes ? decoder.write(bytes) : decoder.end()) ?? "";
}

/** Undefined for a text that the encoding cannot hold. */
export function encode(text: string, encoding: string): Buffer | undefined {
  if (isUtf8(encoding)) return Buffer.from(text);
  const options = { addBOM: false, encodeLegacyChars: true, invalidCharHandler: () => true };
  const bytes = iconv().encode(text, libraryName(encoding), options);
  return bytes ? Buffer.from(bytes) : undefined;
}
