import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Parser } from "../../parser";

export default {
  extensions: ["rst"],
  // The names of directives, roles and fields, and the values that options take.
  keywords:
    /\.\. +(?:\|[^|\n]+\| +)?[\w:.+-]+ ?::|:[\w:.+-]+:|^\s*:[\w-]+|\b(?:https?|left|right|center|auto|grid|none|single|pair|triple)\b/gm,
  async parse({ folder, files, home }) {
    const output = execFileSync(join(home, ".venv/bin/python"), [join(home, "parse.py"), folder], {
      // Docutils names files from the working directory in its errors.
      cwd: folder,
      input: JSON.stringify(files),
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    return JSON.parse(output);
  },
} satisfies Parser;
