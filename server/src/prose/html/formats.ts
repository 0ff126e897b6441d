// The rows that web pages and components have in the table of formats.

import { loadGrammar } from "../comments/load-grammar";
import type { FormatContext } from "../context";
import { extractWith } from "../extract";
import type { Prose } from "../paragraph";
import { pageReader } from "./reader";
import type { PageSyntax } from "./template-tags";

function extractAs(syntax: PageSyntax) {
  return (source: string, { previous }: { readonly previous?: Prose }) =>
    extractWith((ahead) => pageReader(ahead, syntax), source, previous);
}

function component(name: "vue" | "svelte") {
  return {
    use: "comments" as const,
    extensions: [name],
    languageIds: { vscode: [name], neovim: [name] },
    /** The grammars find the comments of its scripts. */
    async loadContext(): Promise<FormatContext> {
      await Promise.all([loadGrammar("typescript"), loadGrammar("tsx")]);
      return { key: name };
    },
    extract: extractAs(name),
  };
}

export const PAGE_FORMATS = {
  html: {
    use: "comments" as const,
    extensions: ["html", "htm", "xhtml", "erb", "hbs", "handlebars", "jinja", "jinja2", "j2", "liquid", "njk"],
    languageIds: {
      vscode: ["html", "django-html", "jinja-html", "handlebars", "liquid", "erb"],
      neovim: ["html", "xhtml", "htmldjango", "handlebars", "liquid", "eruby"],
    },
    extract: extractAs("html"),
  },
  vue: component("vue"),
  svelte: component("svelte"),
};
