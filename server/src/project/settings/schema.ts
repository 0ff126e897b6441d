// The table of settings. After a change to it, run `npm run generate`.

import * as v from "valibot";
import { SENSITIVITIES } from "../../check/finding";
import { DIALECTS } from "../../check/vocabulary/dialects";
import { FORMAT_SETTINGS } from "../../prose/settings";
import { ENCODING_EXPECTED, isEncoding, UTF8 } from "../disk/encodings";

export interface Setting {
  /** Its messages say what is expected, and follow the words "must be". */
  readonly schema: v.GenericSchema;
  readonly default: unknown;
  readonly description: string;
  /** For each choice, in order. */
  readonly enumDescriptions?: readonly string[];
  /** A project's `.misprint.json` cannot set it. */
  readonly userOnly?: true;
}

function oneOf<const Choices extends readonly string[]>(choices: Choices, usual: Choices[number]) {
  return { schema: v.picklist(choices, `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`), default: usual };
}

const SWITCH = v.boolean("true or false");
const STRINGS = { schema: v.array(v.string("a string"), "a list"), default: [] };

/** Every setting, for validation, the extension's manifest and the schema of `.misprint.json`. */
export const SETTINGS = {
  sensitivity: {
    ...oneOf(SENSITIVITIES, "normal"),
    description: "How sure Misprint must be before it reports a word.",
    enumDescriptions: [
      "Sure findings only, for CI.",
      "For everyday writing.",
      "For proofreading, and for OCR and other text that is dense with errors.",
    ],
  },
  dialect: {
    ...oneOf(DIALECTS, "any"),
    description: "The spelling to keep to. Words that are spelled as in another dialect are reported.",
    enumDescriptions: [
      "Accept every dialect.",
      "American: color, center, organize.",
      "British: colour, centre, organise or organize.",
      "Canadian: colour, centre, organize.",
      "Australian: colour, centre, organise.",
    ],
  },
  grammar: {
    schema: SWITCH,
    default: true,
    description: "Report errors of grammar, such as a missing word or the wrong form of one.",
  },
  punctuation: {
    schema: SWITCH,
    default: true,
    description:
      "Report mistakes of punctuation and capitals, such as a space before a comma or a bracket that never closes.",
  },
  comments: {
    schema: SWITCH,
    default: false,
    description:
      "Check web pages, and the comments and docstrings of source files, in the editor and in folders. A file that is named on the command line is checked either way.",
  },
  encoding: {
    schema: v.pipe(v.string(ENCODING_EXPECTED), v.check(isEncoding, ENCODING_EXPECTED)),
    default: UTF8,
    description:
      "How the project's documents are read from disk and written, such as latin1 or windows-1252. Settings and word lists are always UTF-8.",
  },
  code: {
    schema: SWITCH,
    default: false,
    description:
      "Report known misspellings in all that is not prose: identifiers, strings, code blocks, data files, and the names of files and folders.",
  },
  severity: {
    ...oneOf(["information", "hint", "warning", "error"], "information"),
    userOnly: true,
    description: "How the editor shows findings.",
  },
  words: {
    ...STRINGS,
    description:
      "Words and phrases to allow. A lower-case entry allows any case; another allows its own and all capitals.",
  },
  wordLists: {
    ...STRINGS,
    description: "More word lists: UTF-8 files with an entry on each line. Paths start at the project's folder.",
  },
  include: {
    ...STRINGS,
    description:
      "Globs of the files to check, by default all documents in a format that Misprint reads. A glob such as docs/** narrows that choice; one for another file type, such as **/*.txt, adds those files as plain text.",
  },
  ignorePaths: { ...STRINGS, description: "Globs of files and folders that are never checked, such as vendor/**." },
  ignorePatterns: {
    ...STRINGS,
    description:
      "Regular expressions, such as TICKET-\\w+ or /ticket-\\w+/i. Nothing is reported in the text that they match.",
  },
  ...FORMAT_SETTINGS,
  device: {
    ...oneOf(["auto", "gpu", "cpu"], "auto"),
    userOnly: true,
    description: "Where the detector runs.",
    enumDescriptions: ["On a GPU where that works and is faster, else on the CPU.", "On a GPU.", "On the CPU."],
  },
  models: {
    ...STRINGS,
    userOnly: true,
    description:
      "Folders with a manifest.json whose models replace the shipped ones. The last folder wins for each role.",
  },
} satisfies Record<string, Setting>;

export type Settings = {
  readonly [Key in keyof typeof SETTINGS]: Readonly<v.InferOutput<(typeof SETTINGS)[Key]["schema"]>>;
};
