import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { expect, test } from "vitest";
import { tokenizerOf } from "../../server/src/spelling/loading/tokenizer";
import { models, SHIPPED } from "../support/shipped";

const TEXT = `${readFileSync("docs/architecture.md", "utf8")} constructor __proto__ "naïve" \\ 語 😀 <s> recieveing 1984`;

test.each([join(SHIPPED, "tokenizer.json"), models.roles.judge?.tokenizer ?? []].flat())(
  "%s gives the tokens that it gives in the library alone",
  (path) => {
    const definition = JSON.parse(readFileSync(path, "utf8"));
    expect(tokenizerOf(definition).encode(TEXT).ids).toEqual(new Tokenizer(definition, {}).encode(TEXT).ids);
  },
);
