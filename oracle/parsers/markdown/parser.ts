// Markdown, MDX and notebooks by remark, which follows CommonMark and GitHub's extensions. HTML in them goes to parse5.

import { readFileSync } from "node:fs";
import { extname, join, posix } from "node:path";
import rehypeRaw from "rehype-raw";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import type { Parser } from "../../parser";
import { Page, type PageNode } from "./page";
import { withEscapedPrices } from "./prices";

const KEPT_NODES = [
  "mdxjsEsm",
  "mdxFlowExpression",
  "mdxTextExpression",
  "mdxJsxFlowElement",
  "mdxJsxTextElement",
] as const;
/** A line that opens an admonition or a tab of MkDocs, and the lines that are indented below it. */
const MKDOCS_BLOCK = /^( *)(?:!!!|\?\?\?\+?|===) (.*)\n((?:(?:\1 {4}.*| *)\n)*)/gm;

/** A block of code in the templates of Hugo and Jekyll, which CommonMark would take for text. */
const TEMPLATE_CODE = /^ *\{(?:\{<|%) *(highlight|code[\w-]*)\b(?!.*\/>).*\n[\s\S]*?\{(?:\{< *\/|% *end)\1.*/gm;

function addMarkdown(page: Page, source: string, isMdx: boolean): void {
  const processor = unified().use(remarkParse).use(remarkGfm).use(remarkMath).use(remarkFrontmatter, ["yaml", "toml"]);
  processor.use(remarkRehype, { allowDangerousHtml: true, passThrough: [...KEPT_NODES] });
  processor.use(isMdx ? remarkMdx : rehypeRaw);
  page.markup.push(...(source.match(TEMPLATE_CODE) ?? []));
  try {
    const tree = processor.parse(withoutMkDocsBlocks(`${withEscapedPrices(source.replace(TEMPLATE_CODE, ""))}\n`));
    const [first] = tree.children;
    if (/^(?:yaml|toml)$/.test(first?.type) && "value" in first) page.addFrontMatter(first.value);
    page.add(processor.runSync(tree) as PageNode);
  } catch (error) {
    page.errors.push(String(error).replace(/\d+:\d+/g, ""));
  }
}

/** CommonMark would take the content of these blocks for code, so it is moved out, and their first line becomes a tag. */
function withoutMkDocsBlocks(source: string): string {
  return source.replace(MKDOCS_BLOCK, (_block, indent: string, head: string, body: string) => {
    const [kind, title = ""] = head.split('"');
    const content = withoutMkDocsBlocks(body.replace(/^ {4}/gm, ""));
    return `${indent}<hr class="${kind}" title="${title}"/>\n\n${content}\n`;
  });
}

function pageOf(file: string, source: string): Page {
  const page = new Page();
  if (extname(file) !== ".ipynb") addMarkdown(page, source, extname(file) === ".mdx");
  else {
    const { cells, ...notebook } = JSON.parse(source);
    page.markup.push(JSON.stringify(notebook));
    for (const cell of cells) {
      const isMarkdown = cell.cell_type === "markdown";
      page.markup.push(JSON.stringify(isMarkdown ? { ...cell, source: undefined } : cell));
      if (isMarkdown) addMarkdown(page, [cell.source].flat().join(""), false);
    }
  }
  return page;
}

export default {
  extensions: ["md", "mdx", "ipynb"],
  keywords:
    /^ *"?[\w-]+"?:|"markdown"|\b(?:true|false|null|from|const|default|function|return|import|export)\b|<\/?\w+|[\w-]+=|&\w+;|\\[a-zA-Z]+|https?:|\{[{%][<%#-]? *\/?\w+|\[!\w+|^:::+ *\w+/gm,
  async parse({ folder, files }) {
    const pages = new Map(files.map((file) => [file, pageOf(file, readFileSync(join(folder, file), "utf8"))]));
    for (const [file, page] of pages) {
      for (const link of page.links) {
        const [path, anchor] = link.split("#");
        const stem = posix.join(posix.dirname(file), path).replace(/\.(?:html|mdx?)$|\/$/, "");
        const target = path ? (pages.get(`${stem}.md`) ?? pages.get(`${stem}.mdx`) ?? pages.get(stem)) : page;
        if (anchor && target && !target.hasAnchor(anchor)) page.errors.push(`no heading for ${link}`);
      }
    }
    return Object.fromEntries(
      Array.from(pages, ([file, { prose, optional, markup, errors }]) => [file, { prose, optional, markup, errors }]),
    );
  },
} satisfies Parser;
