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

/** The JSON schema of `latex.commands` and of `latex.environments`. */
export const ROLE_TABLE_SCHEMA = {
  type: "object",
  additionalProperties: { anyOf: [{ enum: ROLES }, { type: "array", items: { enum: ROLES }, maxItems: 9 }] },
} as const;
