import * as v from "valibot";

const ROLES = ["prose", "skip", "placeholder", "math"] as const;

export type Role = (typeof ROLES)[number];

/**
 * One role for a whole command or environment, or a role for each argument in braces. An environment's list ends with
 * the role of its body.
 */
export type RoleSetting = Role | readonly Role[];

/** The settings `latex.commands` and `latex.environments`. A command's name may start with its backslash. */
export interface LatexSettings {
  readonly commands?: Readonly<Record<string, RoleSetting>>;
  readonly environments?: Readonly<Record<string, RoleSetting>>;
}

const ROLE_SETTING = `one of ${ROLES.map((role) => `"${role}"`).join(", ")}, or a list of up to 9 of these`;
const role = v.picklist(ROLES, ROLE_SETTING);

/** The schema of `latex.commands` and of `latex.environments`. Each message says what is expected. */
export const ROLE_TABLE = v.record(
  v.string(),
  v.union([role, v.pipe(v.array(role), v.maxLength(9, ROLE_SETTING))], ROLE_SETTING),
  "an object",
);
