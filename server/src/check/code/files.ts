// The files whose code is not checked, since nobody in the project wrote it or it is not meant to be English.

import { isGenerated } from "../../prose/guessed";

const VENDORED =
  /(?:^|\/)(?:_?vendor(?:s|ed)?|third[-_]?party|3rd[-_]?party|bower_components|jspm_packages|Pods|Carthage|dist|\.yarn)\//i;
const LOCK =
  /(?:[-.]lock(?:\.\w+)?|\.lockb|\.lockfile|(?:^|\/)(?:go(?:\.work)?\.sum|npm-shrinkwrap\.json|Package\.resolved))$/;
const BUILT =
  /[-.](?:min|bundle)\.\w+$|\.(?:map|snap|pb\.\w+|g\.dart|designer\.cs)$|_pb2(?:_grpc)?\.pyi?$|[._]generated\.\w+$/i;
/** These list misspellings on purpose, or the names of people. */
const LISTS =
  /(?:^|\/)(?:\.misprint[^/]*|[._]?(?:typos|cspell|codespell)[^/]*|[^/]*word[-_]?list[^/]*|\.mailmap|(?:AUTHORS|CONTRIBUTORS|THANKS)(?:\.\w+)?)$/i;

/** The codes of languages into which programs are often translated. */
const LANGUAGES =
  "af|ar|az|be|bg|bn|bs|ca|cs|cy|da|de|el|eo|es|et|eu|fa|fi|fil|fr|fy|ga|gd|gl|he|hi|hr|hu|hy|ia|id|is|it|ja|ka|kk|ko|la|lb|lt|lv|mk|mn|ms|nb|nl|nn|no|oc|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|ta|th|tl|tr|uk|ur|uz|vi|zh";
const LOCALE = new RegExp(`(?:^|[/._-])(?:${LANGUAGES})(?:[-_@][A-Za-z]{2,5})?(?:\\.lproj)?(?:/|(?:\\.\\w+)+$)`);
/** Such a code means a language only here: "es" and "it" also stand for ECMAScript and integration tests. */
const TRANSLATIONS =
  /(?:^|\/)(?:_?locales?|i18n|l10n|intl|lang(?:uage)?s?|translations?)\/|\.(?:po|properties|strings|resx|arb|ftl|xlf|xliff|json|ya?ml|xml|ini|txt|md|rst|html)$/i;

const WEB_ASSET = /\.(?:[cm]?js|css)$/i;
/** A released library starts with a comment that minifiers keep, and that holds its version. */
const LIBRARY_BANNER = /^\s*\/\*(?:!|(?=[^/]{0,300}@license))[\s\S]{0,300}?\bv?\d+\.\d+\.\d+/;
/** In UTF-16 units: people write no scripts whose lines are this long on average. */
const MINIFIED_LINE = 250;

/** A text file with so many lines and hardly a space is a list of words, names or passwords. */
const LIST_OF_WORDS = { lines: 200, spacesInALine: 0.2 };

/** `name` starts at the project's folder and has forward slashes. */
export function isOwnCodeByName(name: string): boolean {
  if (LOCALE.test(name) && TRANSLATIONS.test(name)) return false;
  return ![VENDORED, LOCK, BUILT, LISTS].some((pattern) => pattern.test(name));
}

export function isOwnCode(name: string, source: string): boolean {
  if (isGenerated(source) || isListOfWords(name, source)) return false;
  if (!WEB_ASSET.test(name)) return true;
  return !LIBRARY_BANNER.test(source) && source.length / source.split("\n").length < MINIFIED_LINE;
}

function isListOfWords(name: string, source: string): boolean {
  if (!/\.(?:txt|dic|lst)$/i.test(name)) return false;
  const lines = source.split("\n").length;
  return lines >= LIST_OF_WORDS.lines && source.split(" ").length < lines * LIST_OF_WORDS.spacesInALine;
}
