import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files.mjs";

/** A licence file, or the section that ends the README of a package without one. */
function licenseText(folder) {
  const read = (pattern) => {
    const file = readdirSync(folder).find((name) => pattern.test(name));
    return file && readFileSync(join(folder, file), "utf8");
  };
  return read(/^licen[cs]e/i) ?? read(/^readme/i)?.match(/^[# ]*licen[cs]e\b.*/ims)?.[0];
}

function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
  // ONNX Runtime's npm packages come without their licence.
  const text = licenseText(join(root, name.startsWith("onnxruntime-") ? "licenses/onnxruntime" : folder));
  if (!text) throw new Error(`${name} is bundled but has no licence to pass on`);
  return `${name} ${version} (${license})\n\n${text.trim()}\n`;
}

/** The licences of the npm packages that a bundle's input files come from. */
export function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...new Set([...folders].map(licenseOf))].sort().join(`\n${"-".repeat(79)}\n\n`);
}
