// Rules that are tried before those of a published grammar.

import { ESCAPE, type GrammarRule, heredoc, QUOTED_NAME, raw } from "./common";

/** These hold free text, in which an apostrophe starts nothing. */
export const C_MESSAGE = { match: raw`^\s*#\s*(?:error|warning|pragma\s+(?:mark|region))\b.*?(?=//|/\*|$)` };

/** The "<T>" of "<T>(value: T) => T", which only the rules for types tell from a tag. */
export const TYPE_PARAMETER = { match: raw`\s*<[A-Z]\w*>(?=\((?:\w+\??:|\)|\.\.\.|$))` };

/** The grammar knows only what stands inside "<?php" and "?>". */
export const AROUND_PHP = { name: "string.unquoted.html", begin: raw`\A|\?>`, end: raw`<\?(?i:php|=|(?=\s))` };

export const RUBY: readonly GrammarRule[] = [
  // All that follows is data, which the grammar goes on colouring.
  { name: "string.unquoted.data", begin: "^__END__$", end: "(?!)" },
  // The grammar takes most regular expressions that go on in the next line for a division.
  {
    name: "string.regexp",
    begin: "(?<=[=(,~]|[=(,~] )/",
    end: "/",
    patterns: [ESCAPE, { include: "#interpolated_ruby" }],
  },
  heredoc(`<<[-~]${QUOTED_NAME}`, raw`\s*`),
  heredoc(raw`<<[-~]()([A-Za-z_]\w*)`, raw`\s*`),
  heredoc(raw`(?<![\w)\]])<<${QUOTED_NAME}`, ""),
  heredoc(raw`(?<![\w)\]])<<()([A-Z_]\w*)`, ""),
];
