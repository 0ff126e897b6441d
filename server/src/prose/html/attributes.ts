import { isComponent } from "./elements";
import type { Attribute, Element } from "./parse";

const SHOWN = /^(?:alt|title|placeholder|aria-(?:label|description|placeholder|roledescription|valuetext))$/;
/** What components commonly call the texts that they show. */
const SHOWN_BY_COMPONENTS = /^(?:label|description|caption|subtitle|heading|tooltip)$/;
const DESCRIPTION = /^(?:(?:og|twitter):(?:title|description|image:alt)|description)$/i;

export interface ProseAttribute extends Attribute {
  /** Whether a program may also read it, as a server does a button's value. */
  readonly isGuessed: boolean;
}

/** The attributes that a reader sees or hears. */
export function proseAttributes(element: Element): ProseAttribute[] {
  const { name, attributes } = element;
  const value = (key: string) => attributes.get(key)?.value ?? "";
  const describes = name === "meta" && DESCRIPTION.test(value("name") || value("property") || value("itemprop"));
  const isButton = name === "input" && /^(?:submit|button|reset)$/i.test(value("type"));
  return [...attributes].flatMap(([key, attribute]) => {
    const isCertain =
      SHOWN.test(key) || (key === "content" && describes) || (key === "label" && /^(?:opt|track)/.test(name));
    const mayBeShown = (key === "value" && isButton) || (isComponent(element) && SHOWN_BY_COMPONENTS.test(key));
    if (!isCertain && !mayBeShown) return [];
    // The title of a style sheet is the name by which it is chosen.
    return { ...attribute, isGuessed: !isCertain || name === "link" || name === "style" };
  });
}
