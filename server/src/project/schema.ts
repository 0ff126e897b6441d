import { DIALECTS, type DialectSetting } from "../check/dialect";
import { SENSITIVITIES } from "../check/finding";
import { type LatexSettings, ROLE_TABLE_SCHEMA } from "../prose/latex/settings";
import type { Sensitivity } from "../spelling/speller";

export interface Settings {
  readonly sensitivity: Sensitivity;
  readonly dialect: DialectSetting;
  readonly severity: "information" | "hint" | "warning" | "error";
  readonly words: readonly string[];
  readonly wordLists: readonly string[];
  readonly include: readonly string[];
  readonly ignorePaths: readonly string[];
  readonly "latex.commands": NonNullable<LatexSettings["commands"]>;
  readonly "latex.environments": NonNullable<LatexSettings["environments"]>;
  readonly device: "auto" | "gpu" | "cpu";
  readonly models: readonly string[];
}

/** The part of JSON Schema that the settings use, and that `settings.ts` validates. */
export interface Schema {
  readonly type?: "string" | "array" | "object";
  readonly enum?: readonly string[];
  readonly items?: Schema;
  readonly maxItems?: number;
  readonly additionalProperties?: Schema;
  readonly anyOf?: readonly Schema[];
}

export interface Setting<T> {
  /** A project's `.misprint.json` cannot set it. */
  readonly userOnly?: true;
  readonly schema: Schema & {
    readonly default: T;
    readonly description: string;
    readonly enumDescriptions?: readonly string[];
  };
}

const STRINGS = { type: "array", items: { type: "string" }, default: [] } as const;

/** Every setting, for validation, the extension's manifest and the schema of `.misprint.json`. */
export const SETTINGS: { readonly [Key in keyof Settings]: Setting<Settings[Key]> } = {
  sensitivity: {
    schema: {
      type: "string",
      enum: SENSITIVITIES,
      default: "normal",
      description: "How sure Misprint must be before it reports a word.",
      enumDescriptions: [
        "Sure findings only, for CI.",
        "For everyday writing.",
        "For proofreading, and for OCR and other text that is dense with errors.",
      ],
    },
  },
  dialect: {
    schema: {
      type: "string",
      enum: DIALECTS,
      default: "any",
      description: "The spelling to keep to. Words that are spelled as in another dialect are reported.",
      enumDescriptions: [
        "Accept every dialect.",
        "American: color, center, organize.",
        "British: colour, centre, organise or organize.",
        "Canadian: colour, centre, organize.",
        "Australian: colour, centre, organise.",
      ],
    },
  },
  severity: {
    userOnly: true,
    schema: {
      type: "string",
      enum: ["information", "hint", "warning", "error"],
      default: "information",
      description: "How the editor shows findings.",
    },
  },
  words: {
    schema: {
      ...STRINGS,
      description:
        "Words and phrases to allow. A lower-case entry allows any case; another allows its own and all capitals.",
    },
  },
  wordLists: {
    schema: {
      ...STRINGS,
      description: "More word lists: UTF-8 files with an entry on each line. Paths start at the project's folder.",
    },
  },
  include: {
    schema: {
      ...STRINGS,
      description:
        "Globs of the files to check, by default all Markdown and LaTeX documents. A glob such as docs/** narrows that choice; one for another file type, such as **/*.txt, adds those files as plain text.",
    },
  },
  ignorePaths: {
    schema: { ...STRINGS, description: "Globs of files and folders that are never checked, such as vendor/**." },
  },
  "latex.commands": {
    schema: {
      ...ROLE_TABLE_SCHEMA,
      default: {},
      description:
        "How to read LaTeX commands: for each name a role (prose, skip, placeholder or math), or a list with a role for each argument.",
    },
  },
  "latex.environments": {
    schema: {
      ...ROLE_TABLE_SCHEMA,
      default: {},
      description:
        "How to read LaTeX environments: for each name a role (prose, skip, placeholder or math), or a list with a role for each argument and, last, for the body.",
    },
  },
  device: {
    userOnly: true,
    schema: {
      type: "string",
      enum: ["auto", "gpu", "cpu"],
      default: "auto",
      description: "Where the detector runs.",
      enumDescriptions: ["On a GPU where that works and is faster, else on the CPU.", "On a GPU.", "On the CPU."],
    },
  },
  models: {
    userOnly: true,
    schema: {
      ...STRINGS,
      description:
        "Folders with a manifest.json whose models replace the shipped ones. The last folder wins for each role.",
    },
  },
};
