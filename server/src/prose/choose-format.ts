import { FORMATS, type Format, type FormatDefinition } from "./formats";
import { isGuessedByName } from "./guessed";

const NAMES = Object.keys(FORMATS) as Format[];

function find(test: (format: FormatDefinition) => boolean | undefined): Format | undefined {
  return NAMES.find((name) => test(FORMATS[name]));
}

function splitName(path: string): { name: string; extension: string } {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  return { name, extension: name.includes(".") ? name.slice(name.lastIndexOf(".") + 1).toLowerCase() : "" };
}

/** The format that a file's name stands for, whatever its use. */
export function formatOfName(path: string): Format | undefined {
  const { name, extension } = splitName(path);
  return find(({ extensions, fileNames }) => extensions?.includes(extension) || fileNames?.includes(name));
}

/** The format of a file that is checked by default; undefined for any other, plain text included. */
export function formatOfPath(path: string): Format | undefined {
  const format = formatOfName(path);
  return format && isCheckedByDefault(format) ? format : undefined;
}

/** The format for an editor's language id; undefined where the language is none that we read. */
export function formatOfLanguage(languageId: string): Format | undefined {
  const id = languageId.toLowerCase();
  return find(({ languageIds = {} }) => Object.values(languageIds).some((ids) => ids.includes(id)));
}

/** The editor's language id decides, unless the file's name says more. */
export function chooseFormat(path?: string, languageId?: string): Format {
  const byName = path === undefined ? undefined : formatOfName(path);
  const byPath = byName && (isCheckedByDefault(byName) || FORMATS[byName].use === "comments") ? byName : undefined;
  const byLanguage = languageId === undefined ? undefined : formatOfLanguage(languageId);
  const pathKnowsBetter = byLanguage === "text" || (byPath && FORMATS[byPath].variantOf === byLanguage);
  return (pathKnowsBetter ? byPath : (byLanguage ?? byPath)) ?? "text";
}

/** Whether a text of this format is checked without being named or matching `include`. */
export function isCheckedByDefault(format: Format, path = ""): boolean {
  const { use } = FORMATS[format];
  return (use === "document" || use === "message") && !isSupportFile(format, path);
}

/** Whether all prose in a file is only guessed, by its name. */
export function isGuessedFile(format: Format, path: string): boolean {
  return isSupportFile(format, path) || isGuessedByName(path, format === "text");
}

/** Whether it is a program or a generated file in a document's language, such as a LaTeX package. */
function isSupportFile(format: Format, path: string): boolean {
  return FORMATS[format].supportExtensions?.includes(splitName(path).extension) ?? false;
}
