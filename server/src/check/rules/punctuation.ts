import { findLostCapitals } from "../punctuation/capitals";
import { findUnclosedPairs } from "../punctuation/pairs";
import {
  findDoubledMarks,
  findMissingSpaces,
  findSpacesBeforeMarks,
  findSpacesInBrackets,
} from "../punctuation/spaces";
import type { Rule } from "./rule";

const RULES = [
  findDoubledMarks,
  findSpacesBeforeMarks,
  findSpacesInBrackets,
  findMissingSpaces,
  findUnclosedPairs,
  findLostCapitals,
];

/** Mistakes of punctuation and capitals that have one right answer. Where commas belong is not among them. */
export const findPunctuationMistakes: Rule = (input) => RULES.flatMap((rule) => rule(input));
