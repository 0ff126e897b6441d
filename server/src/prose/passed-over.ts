/** In UTF-16 units: how much text of a document is not in its paragraphs, by the cause. Code and markup do not count. */
export type PassedOver = Readonly<Record<"language" | "directive" | "openBlock", number>>;

export const NOTHING_PASSED_OVER: PassedOver = { language: 0, directive: 0, openBlock: 0 };

export function sumPassedOver(parts: readonly PassedOver[]): PassedOver {
  const sum = (cause: keyof PassedOver) => parts.reduce((total, part) => total + part[cause], 0);
  return { language: sum("language"), directive: sum("directive"), openBlock: sum("openBlock") };
}
