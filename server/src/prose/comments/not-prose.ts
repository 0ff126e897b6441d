// Tells the lines of a comment that are meant for a tool, or are code, from those that are prose.

import { readDirectives } from "../directives";

const either = (...patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");

/** Where one of these starts, the rest of the line is for a tool. */
const PRAGMA = new RegExp(
  `(?:^|(?<=\\s(?:#|//)\\s?))(?:${either(
    /(?:noqa|nosec|nolint|nosonar|nopmd|noinspection|nocov|nosemgrep|NOQA|NOLINT\w*|NOSONAR|NOPMD|LCOV_\w+|LINT\.\w+)\b/,
    /(?:type|pylint|pyright|mypy|pyre|ty|ruff|flake8|fmt|yapf|isort|pragma|cython|distutils|doctest|numpydoc): ?[a-z+]/,
    /(?:rubocop|standard|reek|phpcs|lint|revive|swiftlint|swiftformat|styler|renovate|zizmor|checkov):/,
    /(?:eslint|tslint|jshint|jslint|biome|prettier|stylelint|oxlint|deno-lint|deno-fmt|dprint|ktlint|pyre)[-:]\S/,
    /(?:eslint|jshint|jslint|globals?|exported) [\w$/@-]+(?:[:,]|$)|webpack[A-Z]|[#@]__\w+__|#? ?sourceMappingURL=/,
    /(?:istanbul|c8|v8) ignore|clang-(?:format|tidy) o|ReSharper |IWYU |cppcheck-|coverity\[|CHECKSTYLE|\*INDENT-/,
    /(?:shellcheck|yamllint|hadolint) [a-z-]+(?:=| rule:|$)|yaml-language-server:|:schema |\+(?:build |\w+[:=])/,
    /(?:go|sys|export|line|cgo):\S|(?:vim?|ex|coding|encoding|frozen_string_literal|typed|language|sqlfluff)[:=]/,
    /-\*-|SPDX-|Copyright\b|\([Cc]\) \d|©|(?:Authors?|Maintainers?|Contributors?):|\$\w+[:$]|<reference |<\/?editor-fold/,
    /(?:misprint|cspell|cSpell|spell-?checker|codespell):|(?:SBATCH|PBS|BSUB) -|(?:RUN|CHECK(?:-[A-Z]+)?):/,
    /#?(?:end)?region$|%%|:(?:nodoc|nocov|stopdoc|startdoc|yields):/,
  )})`,
);

/** The length of the part of a line that stands before any pragma. */
export function lengthBeforePragma(line: string): number {
  if (readDirectives(line, { start: 0, end: line.length }).length > 0) return 0;
  const found = line.search(PRAGMA);
  return found < 0
    ? line.length
    : line
        .slice(0, found)
        .replace(/(?:#|\/\/)\s?$/, "")
        .trimEnd().length;
}

/** Code spans, inline tags, links, addresses and entities look like code, but do not make their line code. */
const MARKED_CODE =
  /`+[^`]*`+|\{@[^{}]*\}?|\\\w+\{[^{}]*\}+|<(c|code|tt)>.*?<\/\1>|<\/?[a-z]+(?: [^<>]*)?\/?>|(?:(?<!\w)!?\[[^[\]]*)?\]\([^()]*\)|<?\b\w+:\/\/\S+|&#?\w+;|(?<= )\[[\w.:*]+\]/g;
const STRING = /(?<![\p{L}\d])[rbfu]?(["'])(?:\\.|(?!\1)[^\\])*\1(?!\p{L})/gu;
const PLAIN_WORD = /^[("'“‘*_[]*\p{L}[\p{L}\p{M}'’-]*[)"'”’*_\].,:;!?]*$/u;

/** Statements that can look like a run of words. */
const STATEMENT = new RegExp(
  `^(?:${either(
    /(?:from [\w.]+ )?import [\w.*]+(?: as \w+)?(?:, [\w.]+)*;?$|(?:import|export)\b.*(?:from ■|■;?$)|package [\w.]+;?$/,
    /#\s*(?:include|define|undef|if|ifn?def|else|elif|endif|pragma)\b|#!?\[|[$%>] [a-z./]|\.\/\w|>>>/,
    /(?:(?:pub|async|export|static|public|private) )*(?:def|fn|func|fun|function) [\w.]+[(<]/,
    /(?:class|struct|enum|interface|impl|trait|module) [A-Z]\w*(?:$|[(:<]| [{<:])/,
    /(?:if|elif|while|for|with|except)\b.*(?:[=<>_([].*| in [\w.]+| as \w+):$|(?:if|elif|while) (?:not )?[\w.]+:$/,
    /(?:return|raise|throw|yield|await|assert|del|pass|break|continue|echo|print|puts|require|use|using)(?: \S*[^\s.])?;?$/,
    /(?:else|try|finally|except):$|(?:fi|esac|done|end|else|then|do)$|(?:if|for|while) .*; (?:then|do)$/,
    /(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|CREATE|ALTER|DROP|FROM|WHERE|GRANT|SET) [\w*"(]|select .* from .*;$/,
    /(?:sudo|apt-get|apt|npm|npx|pip3?|cargo|git|docker|curl|wget|mkdir|rm|cp|mv|cd|chmod) (?:-|\S+$|\S+ -|(?:install|run|clone) )/,
  )})`,
);
const ASSIGNMENT = /^(?:[\w:<>*&[\],]+ ){0,3}[\w$@.*&:>[\]■-]+ ?(?:[-+*/|&:]?=|<-)(?!=)/;
const CODE_SIGN = /[=<>{}[\]|&$\\]|\w\(|\w[._]\w|::|\+\+|■/;

/** `run` is the longest row of plain words, and `share` is the part of all space-separated tokens that are plain words. */
export function countWords(line: string): { run: number; share: number } {
  const tokens = line.split(/\s+/);
  let [run, longest, words] = [0, 0, 0];
  for (const token of tokens) {
    run = token.length < 60 && PLAIN_WORD.test(token) ? run + 1 : 0;
    longest = Math.max(longest, run);
    if (run > 0) words++;
  }
  return { run: longest, share: words / tokens.length };
}

/** Only this many UTF-16 units of a line are judged, since the patterns take quadratic time. */
const JUDGED_LENGTH = 300;

/** The start of a line, with "it" for each piece of marked code and ■ for each string. */
export function simplified(line: string): string {
  return line.slice(0, JUDGED_LENGTH).replace(MARKED_CODE, "it").replace(STRING, "■").trim();
}

/** Whether a line is commented-out code, a table's rule or a drawing. */
export function isCode(line: string): boolean {
  const text = simplified(line).replace(/\s(?:\/\/|#) .*/, "");
  if (STATEMENT.test(text) || !/[\p{L}\d■]/u.test(text)) return true;
  const { run, share } = countWords(text);
  const endsLikeCode = /[;{}]$/.test(text);
  if (run >= 5 || (run >= 4 && !endsLikeCode)) return false;
  if (endsLikeCode && (CODE_SIGN.test(text) || /^[a-z]\w*(?: \*?\w+){0,2};$/.test(text))) return true;
  if (ASSIGNMENT.test(text) || /^[\w$@.:>!-]+\(.*[),(]$/.test(text)) return true;
  return run < 3 && share <= 0.5 && /[=<>{}[\]|&$\\]|\w\(/.test(text);
}

/** Whether a line that stands where code is expected reads as a sentence all the same. */
export function isSentence(line: string): boolean {
  const text = simplified(line);
  const { run, share } = countWords(text);
  return !isCode(line) && share >= 0.7 && run >= (/^\p{Lu}\p{Ll}*\b/u.test(text) ? 3 : 6);
}

/** Whether a line holds part of a sentence, whatever else stands in it. */
export function hasRunningText(line: string): boolean {
  return !isCode(line) && countWords(simplified(line)).run >= 6;
}

/** Whether a line is a key with a value, as in YAML that is commented out. */
export function isSetting(line: string): boolean {
  return /^(?:- )?(?:[a-z_][\w./-]*:(?:$| )|[a-z][\w./:@=-]*$)/.test(line) && countWords(simplified(line)).run < 6;
}
