import { type LatexSettings, ROLE_TABLE } from "./latex/settings";

/** The settings that change how a format is read. The project's table of settings takes them in. */
export const FORMAT_SETTINGS = {
  "latex.commands": {
    schema: ROLE_TABLE,
    default: {},
    description:
      "How to read LaTeX commands: for each name a role (prose, skip, placeholder or math), or a list with a role for each argument.",
  },
  "latex.environments": {
    schema: ROLE_TABLE,
    default: {},
    description:
      "How to read LaTeX environments: for each name a role (prose, skip, placeholder or math), or a list with a role for each argument and, last, for the body.",
  },
};

export interface FormatSettings {
  readonly latex?: LatexSettings;
}

export function formatSettingsOf(
  settings: Readonly<Record<keyof typeof FORMAT_SETTINGS, LatexSettings["commands"]>>,
): FormatSettings {
  return { latex: { commands: settings["latex.commands"], environments: settings["latex.environments"] } };
}
