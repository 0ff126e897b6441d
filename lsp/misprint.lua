-- For Neovim 0.11 or later: with this folder's parent on 'runtimepath', call vim.lsp.enable("misprint").
return {
  cmd = { "misprint", "--stdio" },
  filetypes = { "markdown", "rmd", "quarto", "mdx", "tex", "plaintex", "rnoweb", "gitcommit" },
  root_markers = { ".misprint.json", ".git" },
}
