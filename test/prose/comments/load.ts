import { GRAMMARS, type GrammarName } from "../../../server/src/prose/comments/grammars";
import { loadGrammar } from "../../../server/src/prose/comments/load-grammar";

export async function loadGrammars(): Promise<void> {
  await Promise.all((Object.keys(GRAMMARS) as GrammarName[]).map(loadGrammar));
}
