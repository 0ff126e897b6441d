// Small projects with the result that a user expects, through the built command line and the shipped models.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, Shell } from "../cli/misprint";
import { models } from "../support/shipped";

interface Scenario {
  id: string;
  /** Whether the result holds only where the judge is installed. */
  needsJudge?: boolean;
  files: Record<string, string>;
  /** The names of the files that are saved as Latin-1. */
  latin1?: string[];
  /** What follows `check` and `fix`. */
  args?: string[];
  /** Every finding of `check`, in order, as "text" or "text -> first suggestion". */
  flagged?: string[];
  /** Something that `check` prints on standard error. */
  says?: string;
  /** How often `fix` then runs, and the status that it ends with. */
  fixes?: number;
  status?: number;
  /** The files that `fix` changes: each with its text, or with several texts that are all right. */
  after?: Record<string, string | string[]>;
}

const FOLDER = join(ROOT, "test/scenarios");

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith(".json")))("%s", (file) => {
  const scenarios: Scenario[] = JSON.parse(readFileSync(join(FOLDER, file), "utf8"));
  test.each(scenarios.filter(({ needsJudge }) => models.hasJudge || !needsJudge))(
    "$id",
    async ({ files, latin1 = [], args = ["."], flagged, says = "", fixes = 0, status, after = {} }) => {
      const encoding = (name: string) => (latin1.includes(name) ? "latin1" : "utf8");
      const saved = Object.entries(files).map(([name, text]) => [name, Buffer.from(text, encoding(name))]);
      const user = new Shell(join(ROOT, "dist/misprint.js"), Object.fromEntries(saved));
      user.git("init -q");
      if (flagged) {
        const { stdout, stderr } = await user.run(["check", "--format", "json", ...args]);
        const findings: { text: string; suggestions: string[] }[] = JSON.parse(stdout);
        const found = findings.map(({ text, suggestions }, at) =>
          flagged[at]?.includes(" -> ") ? `${text} -> ${suggestions[0]}` : text,
        );
        expect(found).toEqual(flagged);
        expect(stderr).toContain(says);
      }
      for (let round = 0; round < fixes; round++) {
        expect(status === undefined ? [0, 1] : [status]).toContain((await user.run(["fix", ...args])).status);
      }
      for (const [name, text] of Object.entries(files)) {
        expect([after[name] ?? text].flat(), name).toContain(readFileSync(user.path(name), encoding(name)));
      }
    },
  );
});
