import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Parser } from "../../parser";

const KEYWORDS = `abstract assert async await begin break case catch class const continue default defer define done elif
  else elsif endif ensure enum esac except export extends extern false final finally foreach from func function ifdef
  ifndef impl implements import include insert interface internal into lambda match module namespace null object override
  package pass private protected public raise rescue return select static struct switch table template then this throw
  throws trait true type typedef typename unless using values void when where while with yield
  args arguments attributes author copyright example examples note output parameters raises returns usage yields`;

export default {
  extensions:
    "py js mjs jsx tsx ts rs go java kt kts swift c h cc cpp hpp cs rb php r sh bash sql yaml yml toml vue svelte".split(
      " ",
    ),
  // Also the tags of documentation and of markup, and the names of programs.
  keywords: new RegExp(
    String.raw`\b(?:${KEYWORDS.split(/\s+/).join("|")}|echo|https?)\b|(?:[@\\]|</?|^\s*:|\.\. |\{[#:])\w+|\w+(?==["'{])`,
    "gm",
  ),
  async parse({ folder, files, home }) {
    const output = execFileSync(join(home, ".venv/bin/python"), [join(home, "parse.py"), folder], {
      input: JSON.stringify(files),
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    return JSON.parse(output);
  },
} satisfies Parser;
