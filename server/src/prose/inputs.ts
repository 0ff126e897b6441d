import { dirname, extname, join, posix } from "node:path";
import { formatOfName } from "./choose-format";
import type { ContextFiles, ContextRequest } from "./context";
import { extract, FORMATS, type Format } from "./formats";

/** The files that a document loads as part of its text, directly or through others; not its root or its siblings. */
export async function inputsOf(format: Format, request: Required<ContextRequest>): Promise<string[]> {
  const { path: start, files } = request.location;
  const related = (await FORMATS[format].loadContext?.(request))?.related ?? [];
  const found = new Set([start]);
  const follow = async (path: string, source: string) => {
    const { links, inputs } = namesIn(source, formatOfName(path) ?? format);
    const linked = related.filter((other) => links.some((link) => leadsTo(link, other)));
    const names = (await Promise.all(inputs.map((name) => matching(name, dirname(path), files)))).flat();
    for (const places of [...linked.map((other) => [other]), ...names.map((name) => placesOf(name, path, start))]) {
      for (const place of places) {
        const text = await files.read(place);
        if (text === undefined) continue;
        if (!found.has(place) && FORMATS[formatOfName(place) ?? format].use === "document") {
          found.add(place);
          await follow(place, text);
        }
        break;
      }
    }
  };
  await follow(start, request.source);
  return [...found].slice(1);
}

/** A source that cannot be parsed leads nowhere. It is refused when it is checked itself. */
function namesIn(source: string, format: Format): { links: readonly string[]; inputs: readonly string[] } {
  try {
    return extract(source, format);
  } catch {
    return { links: [], inputs: [] };
  }
}

/** Expands a "*" in the last part of a path, which Sphinx allows in a table of contents. */
async function matching(name: string, folder: string, files: ContextFiles): Promise<string[]> {
  const [start, end] = posix.basename(name).split("*");
  if (end === undefined) return [name];
  const parent = posix.dirname(name);
  return (await files.list(join(folder, parent)))
    .filter((file) => file.startsWith(start) && posix.parse(file).name.endsWith(end) && formatOfName(file) === "rst")
    .map((file) => posix.join(parent, file));
}

/**
 * Where an included file may lie, the likeliest first. Only a build's settings say which folder is the root, so each
 * one above the including file is tried. Some formats start the paths of nested includes at the main document.
 */
function placesOf(name: string, includer: string, main: string): string[] {
  const folders = [dirname(includer), dirname(main)];
  for (let folder = folders[0]; name.startsWith("/") && dirname(folder) !== folder; folder = dirname(folder)) {
    folders.push(dirname(folder));
  }
  const extensions = ["", extname(includer), extname(main)];
  return folders.flatMap((folder) => extensions.map((extension) => join(folder, name + extension)));
}

/** A link is its kind and then a path, which starts at a folder that only the format knows and may lack its extension. */
function leadsTo(link: string, path: string): boolean {
  const [, name] = /^(?:input|import) (.+)$/s.exec(link) ?? [];
  if (name === undefined) return false;
  const tail = posix.join("/", name).replace(/^\/(?:\.\.\/)+/, "/");
  const file = path.replaceAll("\\", "/");
  return file.endsWith(tail) || file.endsWith(tail + posix.extname(file));
}
