import type { Prose } from "../prose/paragraph";
import type { PassedOver } from "../prose/passed-over";
import type { ParagraphLanguage } from "./surrounding-language";

const CAUSES: Readonly<Record<keyof PassedOver, string>> = {
  language: "it is in another language, or is declared to be",
  directive: "a comment turns checking off",
  openBlock: "a block never closes",
};

/** Says why, where over half of a document's text is not checked. `languages` has an entry for each paragraph. */
export function describeUnread(prose: Prose, languages: readonly ParagraphLanguage[]): string | undefined {
  const lengths = { ...prose.passedOver };
  let read = 0;
  for (const [at, { text }] of prose.paragraphs.entries()) {
    if (languages[at] === "foreign") lengths.language += text.length;
    else read += text.length;
  }
  const causes = (Object.keys(CAUSES) as (keyof PassedOver)[]).sort((a, b) => lengths[b] - lengths[a]);
  const unread = causes.reduce((sum, cause) => sum + lengths[cause], 0);
  if (unread <= read) return undefined;
  return `${read > 0 ? "most of it was not checked" : "none of it was checked"}: ${CAUSES[causes[0]]}`;
}
