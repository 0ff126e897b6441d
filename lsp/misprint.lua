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

-- Runs a command by which the server adds to a word list or the ignore file. A buffer of that file is written before
-- and read again after, or its next :write would drop the new entry.
local function add_to_file(command, context)
  local path = command.arguments[1].writesTo
  local buffer = path and vim.fn.bufloaded(path) == 1 and vim.fn.bufadd(path)
  if buffer then
    vim.api.nvim_buf_call(buffer, vim.cmd.update)
  end
  local params = { command = command.command, arguments = command.arguments }
  vim.lsp.get_client_by_id(context.client_id):request("workspace/executeCommand", params, function(failure)
    if failure then
      vim.notify("Misprint: " .. failure.message, vim.log.levels.ERROR)
    elseif buffer and vim.api.nvim_buf_is_loaded(buffer) then
      vim.cmd.checktime(buffer)
    end
  end, context.bufnr)
end

return {
  cmd = { "misprint", "--stdio" },
  filetypes = { "markdown", "rmd", "quarto", "mdx", "tex", "plaintex", "rnoweb", "rst", "typst", "asciidoc", "gitcommit" },
  root_markers = { ".misprint.json", ".git" },
  commands = { ["misprint.addWord"] = add_to_file, ["misprint.ignore"] = add_to_file },
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, "MisprintCheck", function()
      fill_quickfix(client)
    end, { desc = "List the project's misspellings in the quickfix list" })
  end,
}
