// The types of file that a `[type.NAME]` table of typos can be about.

import picomatch from "picomatch";
import { expandBraces } from "./foreign-patterns";

/** The types whose files are not simply `*.NAME`, as `typos --type-list` gives them. */
const BUILT_IN: Readonly<Record<string, string>> = {
  asciidoc: "*.{adoc,asc,asciidoc}",
  c: "*.{c,h,H,cats}",
  cert: "*.{ca-bundle,cer,crt,key,pem}",
  cmake: "*.cmake CMakeLists.txt",
  config: "*.{cfg,config,ini}",
  cpp: "*.{C,h,H,cpp,hpp,cxx,hxx,cc,hh,inl}",
  csharp: "*.cs",
  css: "*.{css,scss}",
  docker: "*Dockerfile*",
  elixir: "*.{eex,ex,exs,heex,leex,livemd}",
  go: "*.go go.mod go.work",
  h: "*.{h,hpp}",
  haskell: "*.{hs,lhs,hsc}",
  html: "*.{htm,html,ejs}",
  java: "*.{java,jsp,jspx,properties}",
  js: "*.{js,jsx,vue,cjs,mjs}",
  json: "*.{json,sarif}",
  jupyter: "*.ipynb",
  kotlin: "*.{kt,kts}",
  license: "{COPYING,COPYRIGHT,LICENSE,LICENCE,NOTICE}{,.*,-*}",
  make: "*.{mak,mk} Makefile.* {M,m,GNUm}akefile",
  man: "*.[0-9lnpx] *.[0-9][cEFMmpSx]",
  md: "*.{markdown,md,mdown,mdwn,mdx,mkd,mkdn}",
  perl: "*.{PL,perl,pl,pm,t}",
  php: "*.{php,phtml}",
  py: "*.{py,pyi} pyproject.toml",
  r: "*.{R,r,Rmd,Rnw}",
  readme: "*README README*",
  ruby: "*.{gemspec,rake,rb,rbw} Gemfile Rakefile config.ru",
  rust: "*.rs Cargo.toml",
  scala: "*.{sbt,scala}",
  sh: "*.{bash,bashrc,csh,env,ksh,sh,tcsh}",
  sql: "*.{sql,psql}",
  tex: "*.{tex,ltx,cls,sty,bib,dtx,ins}",
  ts: "*.{ts,tsx,cts,mts}",
  typst: "*.typ",
  xml: "*.{dtd,rng,xhtml,xml,xsd,xsl,xslt}",
  yaml: "*.{yaml,yml}",
};

/** Gives the type of a file by its name. `configured` has the `extend-glob` of each type that the settings name. */
export function typeFinder(configured: ReadonlyMap<string, readonly string[]>): (name: string) => string | undefined {
  if (configured.size === 0) return () => undefined;
  const usual = [...new Set([...Object.keys(BUILT_IN), "rst", "toml", "txt", ...configured.keys()])].map(
    (type) =>
      [type, (Object.hasOwn(BUILT_IN, type) ? BUILT_IN[type] : `*.${type}`).split(" ").flatMap(expandBraces)] as const,
  );
  const globs = [...usual, ...configured]
    .flatMap(([type, list]) => list.filter(Boolean).map((glob) => ({ type, glob, rank: rankOf(glob) })))
    .sort((a, b) => (a.rank < b.rank ? -1 : Number(a.rank > b.rank)))
    .map(({ type, glob }) => ({ type, matches: picomatch(glob, { dot: true, noextglob: true }) }));
  const find = (name: string): string | undefined =>
    globs.findLast(({ matches }) => matches(name))?.type ?? (/.\.in$/.test(name) ? find(name.slice(0, -3)) : undefined);
  return find;
}

/** Of the globs that match, typos takes the one with the fewest wildcards, counted from the end of the name. */
function rankOf(glob: string): string {
  const ranks = glob.split(".").map((part) => (part === "*" ? 0 : part.includes("*") ? 1 : 2));
  return ranks.reverse().join("");
}
