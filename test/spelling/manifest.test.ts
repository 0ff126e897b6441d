import { copyFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import { ModelError } from "../../server/src/spelling/model-error";
import { makeFolder } from "../support/folder";
import { models, runtime, SHIPPED } from "../support/shipped";

const shipped = JSON.parse(readFileSync(join(SHIPPED, "manifest.json"), "utf8"));

/** A folder with a copy of the shipped whitespace model alone. */
function whitespaceFolder(changes = {}, save = (json: string) => json) {
  const { whitespace } = shipped.roles;
  const manifest = { ...shipped, roles: { whitespace: { ...whitespace, ...changes } } };
  const folder = makeFolder({ "manifest.json": save(JSON.stringify(manifest, undefined, 2)) });
  for (const name of whitespace.files) copyFileSync(join(SHIPPED, name), join(folder, name));
  return folder;
}

function withRole(role: string, changes: object) {
  const roles = { [role]: { ...shipped.roles[role], ...changes } };
  return makeFolder({ "manifest.json": JSON.stringify({ ...shipped, roles }) });
}

test("the last folder wins for the roles that it holds", () => {
  const folder = whitespaceFolder({}, (json) => `\uFEFF${json.replaceAll("\n", "\r\n")}`);
  const { roles, fingerprint } = resolveModels([SHIPPED, folder]);
  expect([roles.detector.folder, roles.corrector.folder, roles.whitespace.folder]).toEqual([SHIPPED, SHIPPED, folder]);
  expect(fingerprint).toBe(models.fingerprint);
});

test("a screen serves only the detector of its own folder", () => {
  const own = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
  const folders = [
    [SHIPPED, whitespaceFolder()],
    [SHIPPED, own],
    [own, SHIPPED],
  ];
  expect(folders.map((list) => resolveModels(list).roles.screen?.folder)).toEqual([SHIPPED, undefined, SHIPPED]);
});

test.each([
  ["a newer format", () => makeFolder({ "manifest.json": '{"format": 3}' }), /newer format \(3\)/],
  ["no manifest", () => makeFolder({}), /manifest\.json is missing/],
  ["broken JSON", () => makeFolder({ "manifest.json": "{\n" }), /manifest\.json is damaged: [^\n]+$/],
  ["a missing key", () => whitespaceFolder({ graph: 1 }), /"roles\.whitespace\.graph" is missing or wrong/],
  [
    "a file outside the folder",
    () => whitespaceFolder({ lexicon: "../x" }),
    /"roles\.whitespace\.lexicon" is missing or wrong/,
  ],
  ["an unknown input", () => withRole("detector", { inputs: ["sounds"] }), /"roles\.detector\.inputs\.0" is missing/],
  ["no backbone", () => withRole("detector", { inputs: ["repaired_bounds"] }), /"roles\.detector\.backbone"/],
  ["no scope", () => withRole("corrector", { inputs: ["letters"] }), /"roles\.corrector\.scope"/],
])("%s is named", (_, folder, message) => {
  expect(() => resolveModels([SHIPPED, folder()])).toThrow(message);
});

test("a missing role, a short file and a missing file are named", () => {
  const folder = whitespaceFolder();
  expect(() => resolveModels([folder])).toThrow("There is no detector model");
  truncateSync(join(folder, "tr.safetensors"), 10);
  expect(() => resolveModels([SHIPPED, folder])).toThrow("tr.safetensors is damaged");
  rmSync(join(folder, "tr.safetensors"));
  expect(() => resolveModels([SHIPPED, folder])).toThrow("tr.safetensors is missing");
});

test("one changed byte is found when the model loads", async () => {
  const folder = whitespaceFolder();
  const weights = readFileSync(join(folder, "tr.safetensors"));
  weights[weights.length - 1] ^= 1;
  writeFileSync(join(folder, "tr.safetensors"), weights);
  const repaired = createSpeller(resolveModels([SHIPPED, folder]), runtime).repair("some text");
  await expect(repaired).rejects.toBeInstanceOf(ModelError);
  await expect(repaired).rejects.toThrow("tr.safetensors is damaged: its checksum is wrong");
});
