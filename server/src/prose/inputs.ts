import { posix } from "node:path";
import type { ContextRequest } from "./context";
import { extract, FORMATS, type Format } from "./formats";

/** The files that a document loads as part of its text, directly or through others; not its root or its siblings. */
export async function inputsOf(format: Format, request: Required<ContextRequest>): Promise<string[]> {
  const related = (await FORMATS[format].loadContext?.(request))?.related ?? [];
  const inputs = new Set<string>();
  const follow = async (source: string) => {
    for (const link of inputs.size < related.length ? extract(source, format).links : []) {
      for (const path of related) {
        if (inputs.has(path) || !leadsTo(link, path)) continue;
        inputs.add(path);
        await follow((await request.location.files.read(path)) ?? "");
      }
    }
  };
  await follow(request.source);
  return [...inputs];
}

/** A link is its kind and then a path, which starts at a folder that only the format knows and may lack its extension. */
function leadsTo(link: string, path: string): boolean {
  const [, name] = /^(?:input|import) (.+)$/s.exec(link) ?? [];
  if (name === undefined) return false;
  const tail = posix.join("/", name);
  const file = path.replaceAll("\\", "/");
  return file.endsWith(tail) || file.endsWith(tail + posix.extname(file));
}
