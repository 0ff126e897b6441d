import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files.mjs";

function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
  // ONNX Runtime's npm packages come without their licence.
  const home = join(root, name.startsWith("onnxruntime-") ? "licenses/onnxruntime" : folder);
  const file = readdirSync(home).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled but has no licence file to pass on`);
  return `${name} ${version} (${license})\n\n${readFileSync(join(home, file), "utf8").trim()}\n`;
}

/** The licences of the npm packages that a bundle's input files come from. */
export function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...new Set([...folders].map(licenseOf))].sort().join(`\n${"-".repeat(79)}\n\n`);
}
