import { userCacheFolder } from "../project/disk/files";
import type { Imported } from "../project/import/imported";
import type { Settings } from "../project/settings/schema";
import { JUDGE_IS_MISSING } from "../spelling/loading/judge-folder";
import { Batch } from "./batch";
import { printDeviceComparison } from "./compare-devices";
import type { CommandContext } from "./context";
import { clip, plural, print, printable } from "./terminal";

const LONGEST_VALUE = 60;

export async function info(
  context: CommandContext,
  options: { readonly compareDevices?: boolean } = {},
): Promise<void> {
  if (options.compareDevices) return printDeviceComparison(context);
  const { version, models, speller } = context;
  // Each model is tried, so that a damaged one shows here rather than at the first fix that needs it.
  await Promise.all([speller.start(), speller.suggest("teh", [{ start: 0, end: 3 }]), speller.repair("ofthe")]);
  const { workspace } = new Batch(context);
  const { root, settings, origins, imports } = workspace.project();
  const keys = Object.keys(settings) as (keyof Settings)[];
  const show = (value: unknown) => clip(typeof value === "string" ? value : JSON.stringify(value), LONGEST_VALUE);
  const lines = [
    `misprint ${version} (Node ${process.versions.node}, ${process.platform}-${process.arch})`,
    `device: ${speller.provider}`,
    `project: ${root}`,
    `word lists: ${workspace.wordListPath("project")}, ${workspace.wordListPath("user")}`,
    `cache: ${userCacheFolder()}`,
    "models:",
    ...Object.entries(models.roles).map(([role, { name, folder }]) => `  ${role}: ${name} (${folder})`),
    ...(models.hasJudge ? [] : [`  ${JUDGE_IS_MISSING}`]),
    "settings:",
    ...keys.map((key) => `  ${key}: ${show(settings[key])} (${origins[key].join(", ") || "default"})`),
    ...(imports.length > 0 ? ["from other checkers:", ...imports.flatMap(describeImport)] : []),
  ];
  await print(lines.map((line) => `${printable(line)}\n`).join(""));
}

function describeImport({ path, words = [], ignorePaths = [], patterns = [], notTaken = [] }: Imported): string[] {
  const distinct = [...new Set(words.map((word) => word.toLowerCase()))];
  const forbidden = distinct.filter((word) => word.startsWith("!")).length;
  const counts = {
    word: distinct.length - forbidden,
    "forbidden word": forbidden,
    "ignored path": ignorePaths.length,
    "ignored pattern": patterns.length,
  };
  const taken = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []));
  return [`  ${path}: ${taken.join(", ") || "nothing"}`, ...notTaken.map((part) => `    not taken: ${part}`)];
}
