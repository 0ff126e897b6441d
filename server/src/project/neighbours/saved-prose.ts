import { extract, FORMATS, type Format } from "../../prose/formats";
import { NO_PROSE, type Prose } from "../../prose/paragraph";
import type { FormatSettings } from "../../prose/settings";

/** The prose of a file that is not being checked, from its own text alone. One that cannot be parsed has none. */
export async function proseOfSavedFile(text: string, format: Format, settings: FormatSettings): Promise<Prose> {
  try {
    const context = await FORMATS[format].loadContext?.({ source: text, settings });
    return extract(text, format, { context });
  } catch {
    return NO_PROSE;
  }
}
