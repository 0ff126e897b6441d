import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

function sourcesIn(folder: string, extension: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(extension));
  const paths = names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
  return new Map(paths.map((path) => [path, readFileSync(path, "utf8")]));
}

const server = sourcesIn("server/src", ".ts");
const importsOf = (path: string) =>
  Array.from(server.get(path)?.matchAll(/(?:from |import\()"([^"]+)"/g) ?? [], ([, name]) =>
    name.startsWith(".") ? `${posix.join(posix.dirname(path), name)}.ts` : name,
  );
const layerOf = (path: string) => path.split("/")[2];

const CORE = ["text", "prose", "spelling", "check"];
test.each([
  ["text", []],
  ["prose", ["text"]],
  ["spelling", ["text"]],
  ["runtime", ["text", "spelling"]],
  ["check", CORE],
  ["project", CORE],
  ["lsp", [...CORE, "runtime", "project"]],
  ["cli", [...CORE, "runtime", "project"]],
])("%s imports only from %j", (layer, below) => {
  const imported = [...server.keys()].filter((path) => layerOf(path) === layer).flatMap(importsOf);
  expect(imported.filter((path) => server.has(path) && ![layer, ...below].includes(layerOf(path)))).toEqual([]);
  // The package "vscode-languageserver-textdocument" only counts lines and columns, and knows no protocol.
  expect(imported.some((name) => /^vscode-languageserver(?!-textdocument)/.test(name))).toBe(layer === "lsp");
  expect(imported.includes("onnxruntime-node")).toBe(layer === "runtime");
});

test("no file imports itself by way of others", () => {
  const [visited, circles] = [new Set<string>(), [] as string[]];
  const visit = (path: string, way: string[]) => {
    if (way.includes(path)) circles.push([...way.slice(way.indexOf(path)), path].join(" → "));
    if (visited.has(path)) return;
    visited.add(path);
    for (const next of importsOf(path)) visit(next, [...way, path]);
  };
  for (const path of server.keys()) visit(path, []);
  expect(circles).toEqual([]);
});

test("each type's name is declared once", () => {
  const texts = [server, sourcesIn("client/src", ".ts"), sourcesIn("evaluation", ".ts")].flatMap((s) => [
    ...s.values(),
  ]);
  const names = texts.flatMap((text) => text.match(/(?<=^(?:export )?(?:interface|class|type) )\w+/gm) ?? []);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

test("twin files in TypeScript and Python name each other", () => {
  const python = sourcesIn("models/training/misprint_train", ".py");
  const named = (sources: Map<string, string>, pattern: RegExp) =>
    [...sources].flatMap(([path, text]) => (text.match(pattern) ?? []).map((twin) => [path, twin].sort().join(" ")));
  expect(new Set(named(python, /server\/src\/[\w/-]+\.ts/g))).toEqual(
    new Set(named(server, /models\/training\/[\w/]+\.py/g)),
  );
});
