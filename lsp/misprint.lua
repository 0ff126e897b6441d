-- For Neovim 0.11 or later: with this folder's parent on 'runtimepath', call vim.lsp.enable("misprint").

-- Checks every file of the client's project, and lists the findings.
local function fill_quickfix(client)
  if not client.root_dir then
    return vim.notify("Misprint: no .git or .misprint.json marks this file's project", vim.log.levels.WARN)
  end
  local params = { command = "misprint.checkWorkspace", arguments = { { announce = true } } }
  client:request("workspace/executeCommand", params, function(failure)
    if failure then
      return vim.notify("Misprint: " .. failure.message, vim.log.levels.ERROR)
    end
    vim.diagnostic.setqflist({ namespace = vim.lsp.diagnostic.get_namespace(client.id), title = "Misprint" })
  end)
end

return {
  cmd = { "misprint", "--stdio" },
  filetypes = { "markdown", "rmd", "quarto", "mdx", "tex", "plaintex", "rnoweb", "rst", "typst", "asciidoc", "gitcommit" },
  root_markers = { ".misprint.json", ".git" },
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, "MisprintCheck", function()
      fill_quickfix(client)
    end, { desc = "List the project's misspellings in the quickfix list" })
  end,
}
