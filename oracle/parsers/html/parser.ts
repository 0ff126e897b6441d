import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Parser } from "../../parser";

export default {
  extensions: ["html", "htm", "erb", "hbs", "liquid"],
  // The names of elements, attributes, entities and the tags of templates, and the values that mean something.
  keywords:
    /(?:<[/!]?|&|\{%-? *(?:block +)?|\{\{[#/]|<%=? *)[\w-]+|[\w-]+(?==)|\b(?:lang|name|property|type|class)="[^"]*"|\bhttps?\b/g,
  async parse({ folder, files, home }) {
    const output = execFileSync(join(home, ".venv/bin/python"), [join(home, "parse.py"), folder], {
      input: JSON.stringify(files),
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    return JSON.parse(output);
  },
} satisfies Parser;
