- id: misprint
  name: misprint
  description: Checks the spelling of Markdown, LaTeX, reStructuredText, Typst and AsciiDoc.
  entry: misprint check
  args: ["--"]
  language: node
  files: &documents '(?i)\.(md|markdown|mdown|mkd|rmd|qmd|mdx|tex|ltx|latex|rnw|rst|rest|typ|adoc|asciidoc|ipynb)$'
  # Each process loads the models, and one already uses every core.
  require_serial: true
  # pre-commit hides the output of a hook that passes, as one with "--fail-on low" does despite its findings.
  verbose: true

- id: misprint-fix
  name: misprint fix
  description: Applies the spelling fixes that are nearly always right.
  entry: misprint fix
  args: ["--"]
  language: node
  files: *documents
  require_serial: true

- id: misprint-comments
  name: misprint comments
  description: Checks the spelling of comments and docstrings in source files.
  entry: misprint check
  args: ["--"]
  language: node
  files: &programs '(?i)(\.(html|htm|xhtml|erb|hbs|handlebars|jinja|jinja2|j2|liquid|njk|vue|svelte|py|pyi|pyw|js|mjs|cjs|jsx|tsx|ts|mts|cts|rs|go|java|kt|kts|swift|c|h|cc|cpp|cxx|hh|hpp|hxx|ipp|cu|cuh|ino|cs|csx|rb|rake|gemspec|php|r|sh|bash|zsh|ksh|sql|yaml|yml|toml)|(^|/)(Gemfile|Rakefile))$'
  require_serial: true
  verbose: true

- id: misprint-fix-comments
  name: misprint fix comments
  description: Applies the fixes that are nearly always right to comments and docstrings.
  entry: misprint fix
  args: ["--"]
  language: node
  files: *programs
  require_serial: true
