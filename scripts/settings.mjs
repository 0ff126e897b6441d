import { toJsonSchema } from "@valibot/to-json-schema";

function jsonSchemaOf({ schema, userOnly, ...annotations }) {
  const { $schema, propertyNames, ...shape } = toJsonSchema(schema, { ignoreActions: ["check"] });
  return { ...shape, ...annotations };
}

// VS Code takes neither a "machine" nor an "application" setting from a workspace, whether trusted or not.
function scopeOf(key, userOnly) {
  if (!userOnly) return "resource";
  return key === "device" || key === "models" ? "machine" : "application";
}

/** `contributes.configuration` of package.json, from the server's table of settings. */
export function configurationOf(settings) {
  const properties = Object.entries(settings).map(([key, setting], order) => [
    `misprint.${key}`,
    { ...jsonSchemaOf(setting), scope: scopeOf(key, setting.userOnly), order },
  ]);
  return { title: "Misprint", properties: Object.fromEntries(properties) };
}

/** The JSON schema of `.misprint.json`, from the same table. */
export function projectSchemaOf(settings) {
  const properties = { $schema: { type: "string" } };
  for (const [key, setting] of Object.entries(settings)) {
    if (setting.userOnly) continue;
    const schema = jsonSchemaOf(setting);
    properties[key] = schema;
    const [group, name] = key.split(".");
    if (!name) continue;
    properties[group] ??= { type: "object", additionalProperties: false, properties: {} };
    properties[group].properties[name] = schema;
  }
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Misprint project's settings",
    type: "object",
    allowTrailingCommas: true,
    additionalProperties: false,
    properties,
  };
}
