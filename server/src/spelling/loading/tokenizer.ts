import { Tokenizer } from "@huggingface/tokenizers";

/** The part of a tokenizer.json that is large. */
interface TokenizerDefinition {
  readonly model: {
    readonly type: string;
    readonly unk_token?: string | null;
    readonly vocab: Readonly<Record<string, number>>;
    readonly merges: readonly (string | readonly string[])[];
  };
}

/**
 * The library's tokenizer for a parsed tokenizer.json. The library would copy 50,000 tokens and as many merges into tables
 * of its own, which takes longer than all else but opening the graphs, so it is given views of the definition in their place.
 */
export function tokenizerOf<Definition extends TokenizerDefinition>(definition: Definition): Tokenizer {
  const { type, unk_token: unknown, vocab, merges } = definition.model;
  if (type !== "BPE" || unknown) return new Tokenizer(definition, {});
  const tokenizer = new Tokenizer({ ...definition, model: { ...definition.model, vocab: {}, merges: [] } }, {});
  const ranks = new Map<string, number>();
  for (let rank = 0; rank < merges.length; rank++) {
    const merge = merges[rank];
    ranks.set(typeof merge === "string" ? merge : merge.join(" "), rank);
  }
  const model = tokenizer.model as NonNullable<Tokenizer["model"]>;
  const added = model.tokens_to_ids;
  const idOf = (token: string) => added.get(token) ?? (Object.hasOwn(vocab, token) ? vocab[token] : undefined);
  Object.assign(model, {
    tokens_to_ids: { get: idOf, has: (token: string) => idOf(token) !== undefined },
    // The library names a pair by its JSON.
    bpe_ranks: { get: (pair: string) => ranks.get(JSON.parse(pair).join(" ")) },
  });
  return tokenizer;
}
