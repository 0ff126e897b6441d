// The markup inside a comment's paragraph. Writers mix the conventions, so all are read in every language.

const BRACES = String.raw`\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}\}`;
/** Where a token may start, after nothing but opening punctuation. */
const START = `(?<![^\\s("'“‘[/—>*])`;
/** One step inside emphasis: a character that is no mark, or a whole code span. */
const EMPHASISED = String.raw`(?:[^*_\x60]|\x60[^\x60]{1,80}\x60)`;

/** The first that matches wins. A group that ends in "Text" is prose, and the rest of its match is markup. */
const KINDS = {
  // Whether the hyphen belongs to the word is unknown, so neither half can be judged.
  brokenWord: /(?<![\w-])[A-Za-z]+-\n[a-z]+/.source,
  apostrophe: /(?<=[A-Za-z])\\'(?=[a-z])/.source,
  address: /<[a-z]{2,10}:\/\/[^\s<>]{1,500}>/.source,
  link: /!?\[(?<linkText>[^[\]]{0,200} [^[\]]{0,200}|[A-Za-z][a-z]+(?=\]\())\](?:\([^\s()]{0,300}(?:\([^\s()]{0,80}\))?\)|\[[^[\]]{0,200}\])/
    .source,
  rstLink: /`(?<rstText>[^`<]{1,200}?)\s*(?:<[^`>]{1,300}>)?`__?(?!\w)/.source,
  code: /(?:(?::[\w.-]{1,30}){1,3}:)?(?<ticks>`{1,3})(?:[^`]{1,500}?\k<ticks>(?!`))|`[^`'\s]{1,80}'/.source,
  element: /<(?<element>c|code|tt|var|kbd|samp|pre|sub|sup)\b[^<>]{0,200}>.{0,500}?<\/\k<element>>/.source,
  styled: /\\(?:emph|strong|bold|dQuote|sQuote|href\{[^{}]{0,300}\})\{(?<styledText>[^{}]{1,300})\}/.source,
  command: String.raw`\\[A-Za-z]+(?:\[[^\]]{0,80}\])?(?:${BRACES})+|\{@(?:[^{}]|${BRACES}){1,500}\}`,
  doxygen: /[\\@](?:[acp]|ref|link|cite) +[\w:.#*&>()-]*[\w)]|[\\@]f\$.{1,300}?[\\@]f\$/.source,
  style:
    /[\\@](?:b|e|em|endlink) |<\/?(?:a|b|i|u|em|strong|span|cite|small|see(?=[^<>]{0,300}(?<!\/)>))(?: [^<>]{0,300})?>/
      .source,
  boundary:
    /<\/?(?:p|br|hr|li|[uod]l|d[dt]|h\d|div|table|t[rdh]|t(?:head|body)|caption|blockquote|summary|remarks|(?:type)?param|returns|value|exception|example|para|list|listheader|item|term|description|note|inheritdoc)(?: [^<>]{0,300})?\/?>|\s\|\s/
      .source,
  tag: /<[a-z]+ [^<>]{0,300}\/>/.source,
  entity: /&#?\w{1,30};/.source,
  math: /\$(?![\s\d])[^$]{1,200}(?<!\s)\$(?![\w{(])/.source,
  emphasis: String.raw`${START}(?<stars>\*{1,2}|_{1,2})(?<emphasisText>(?=[A-Za-z[\x60])${EMPHASISED}{1,200}(?<!\s))\k<stars>(?![\w*])`,
  quotedName: String.raw`${START}(?<quote>["'+|])[^\s"']{1,80}\k<quote>(?!\w)`,
  // A call or an index with what its brackets hold, or a name in brackets, as rustdoc, KDoc and Go link to it.
  bracketed: String.raw`(?<![\w$.])(?:[\w$.:#]{1,80}!?(?!\(e?s\))(?:\((?:[^()]|\([^()]{0,80}\)){0,80}\)|\[[^[\]]{0,80}\]|<(?!/|(?:[abcip]|br|em|code|see|tt)\b)[^<>]{1,80}>))+|\[[^\s[\]]{1,120}\](?:\([^\s()]{0,300}\)|\[[^\s[\]]{0,120}\])?|${BRACES}`,
  name: String.raw`(?<![\w$%@#&*<~^\\-])(?:[$%@#&*<~^\\]+|--?(?=[A-Za-z]))?[A-Za-z_\d][\w$]*(?:(?:[.#*^+=>|\\]+|::?|->|<[<=])[\w$]+)*[*>]?`,
};
export const INLINE = new RegExp(
  Object.entries(KINDS)
    .map(([kind, pattern]) => `(?<${kind}Kind>${pattern})`)
    .join("|"),
  "dg",
);
