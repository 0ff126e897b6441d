import type { IGrammar, StateStack } from "vscode-textmate";
import { GRAMMARS, type GrammarName, type GrammarUse } from "./grammars";

export interface LoadedGrammar {
  readonly grammar: IGrammar;
  /** The state between two statements, outside any comment, string or bracket. */
  readonly rest: StateStack;
  readonly isSlow: boolean;
}

const loaded = new Map<GrammarName, LoadedGrammar>();
const loading = new Map<GrammarName, Promise<void>>();

async function load(name: GrammarName): Promise<void> {
  const use: GrammarUse = GRAMMARS[name];
  const { compileGrammar } = await import("./textmate");
  const grammar = await compileGrammar(use);
  const rest = grammar.tokenizeLine(use.prologue ?? "", null).ruleStack;
  loaded.set(name, { grammar, rest, isSlow: use.isSlow ?? false });
}

/** Loads a grammar, once for the process. */
export function loadGrammar(name: GrammarName): Promise<void> {
  const promise = loading.get(name) ?? load(name);
  loading.set(name, promise);
  return promise;
}

export function loadedGrammar(name: GrammarName): LoadedGrammar {
  const grammar = loaded.get(name);
  if (!grammar) throw new Error(`the grammar for ${name} is used before its format's loadContext`);
  return grammar;
}
