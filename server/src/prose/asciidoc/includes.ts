// From the target of an `include::` to the path of its file.

const REFERENCE = /\{([\w-]{1,80})\}/g;
/** Antora names a file by its module and its family, as in "admin:partial$setup.adoc". */
const ANTORA_RESOURCE = /^(?:([\w.-]+):)?(partial|page)\$(?!\.)(.+)$/;

/** The values that a source gives to the attributes in the targets of its includes. It runs on every edit. */
export function pathAttributesOf(source: string): Map<string, string> {
  const targets = source.includes("include::") ? (source.match(/^include::[^[\n]{0,500}/gm) ?? []) : [];
  const used = new Set(targets.flatMap((target) => Array.from(target.matchAll(REFERENCE), ([, name]) => name)));
  const values = new Map([["docdir", "."]]);
  for (const [, name, value] of used.size > 0
    ? source.matchAll(/:(?<=^:|\[:)([\w-]{1,80}): +([^\s\]]{1,500})/gm)
    : []) {
    if (used.has(name)) values.set(name, value.replace("{docdir}", "."));
  }
  return values;
}

/** Undefined for an address, and where the path depends on an attribute that only the build sets. */
export function includedPath(target: string, attributes: ReadonlyMap<string, string>): string | undefined {
  const path = target.replace(REFERENCE, (reference, name) => attributes.get(name) ?? reference);
  const [, module, folder, name] = ANTORA_RESOURCE.exec(path) ?? [];
  if (name) return `${module ? `/${module}` : ""}/${folder}s/${name}`;
  return /[{$]|:\/\//.test(path) ? undefined : path;
}
