// The strings in Typst's code. Any of them may be a key, a path or a pattern, so their prose is only guessed.

import { writePlain } from "../plain/reader";
import { roleOfArgument, type TypstCall } from "./functions";
import type { TypstOutput } from "./output";

const VALUE_END = /\s{0,24}[,)]/y;
const STATEMENT_END = /[ \t]{0,24}(?:[;\n\]}]|\/\/|$)/y;
const BINDING = /\blet +([\w-]{1,60}) *= *$/;

/** Writes the string at `start` if it reads as text, and returns its end. `argument` is the name that it is given under. */
export function readString(output: TypstOutput, start: number, call: TypstCall | undefined, argument = ""): number {
  const { ahead } = output;
  const { source } = ahead;
  const end = output.stringEnd(start);
  const text = source.slice(start + 1, end - 1);
  if (call && /^lang(?:uage)?$/.test(argument)) call.language = text;
  if (source[end - 1] !== '"') return end;
  // Only a whole argument or the whole value of a variable is text. A string that is compared or joined is not.
  const variable = ahead.match(STATEMENT_END, end) && variableBefore(source, start);
  if (!variable && !(followsSeparator(source, start) && ahead.match(VALUE_END, end))) return end;
  const isInitial = call?.inSentence && /^\p{Lu}\p{L}?$/u.test(text);
  const byPlace = variable ? "unknown" : (call?.shape.content ?? "code");
  const role = roleOfArgument(variable || argument) ?? (isSeveralWords(text) || isInitial ? byPlace : "code");
  if (role === "code") return end;
  output.out.guess(start, end);
  const write = () => writeString(output, start + 1, end - 1);
  if (call?.inSentence && !argument && !variable) {
    call.hasWritten = true;
    write();
  } else output.aside(role === "unknown" ? "item" : role, write);
  return end;
}

/** Whether a string is three words or more, and no list of names, path or piece of code. */
function isSeveralWords(text: string): boolean {
  return (
    /\p{L}[,.:;]? \p{Ll}+[,.:;]? \p{Ll}{2}|\p{Lu}\p{Ll}*(?: \p{Ll}+){2}/u.test(text.slice(0, 200)) &&
    !/[=<>{}[\]|#$^]/.test(text)
  );
}

function writeString({ ahead, out }: TypstOutput, start: number, end: number): number {
  let done = start;
  for (const { 0: escaped, index } of ahead.source.slice(start, end).matchAll(/\\(?:u\{\w*\}|.)/g)) {
    writePlain(ahead.source, done, start + index, out);
    done = start + index + escaped.length;
    if (escaped[1] === "u") out.placeholder(start + index, done);
    else out.symbol(/[nrt]/.test(escaped[1]) ? " " : escaped[1], start + index, done);
  }
  writePlain(ahead.source, done, end, out);
  return end;
}

function variableBefore(source: string, offset: number): string | undefined {
  return BINDING.exec(source.slice(Math.max(0, offset - 80), offset))?.[1];
}

function followsSeparator(source: string, offset: number): boolean {
  let before = offset - 1;
  while (/\s/.test(source.charAt(before))) before--;
  return /[(,:]/.test(source.charAt(before));
}
