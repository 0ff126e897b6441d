vim.o.swapfile = false
vim.cmd("filetype on")

local function await_findings(count)
  local settled = vim.wait(120000, function()
    return #vim.diagnostic.get(0) == count
  end, 20)
  assert(settled, ("expected %d findings, not %s"):format(count, vim.inspect(vim.diagnostic.get(0))))
end

-- Runs the first action of the first finding whose title holds `part`.
local function choose(part)
  local findings = vim.diagnostic.get(0)
  table.sort(findings, function(a, b)
    return a.lnum < b.lnum
  end)
  assert(findings[1].severity == vim.diagnostic.severity.WARN, "the settings did not arrive")
  vim.api.nvim_win_set_cursor(0, { findings[1].lnum + 1, findings[1].col })
  vim.ui.select = function(choices, _, pick)
    pick(vim.iter(choices):find(function(choice)
      return choice.action.title:find(part, 1, true)
    end))
  end
  vim.lsp.buf.code_action()
  await_findings(#findings - 1)
end

for _, file in ipairs({ { name = "a.tex", findings = 4 }, { name = "a.md", findings = 5 } }) do
  vim.cmd.edit(file.name)
  await_findings(file.findings)
  for _ = 1, 4 do
    choose("")
  end
  vim.cmd("silent write")
end

-- A word list with unsaved edits gets the word as well, and can be written afterwards.
vim.fn.writefile({ "first" }, ".misprint-words")
local list = vim.fn.bufadd(".misprint-words")
vim.fn.bufload(list)
vim.api.nvim_buf_set_lines(list, -1, -1, true, { "unsaved" })
choose("project's word list")
local reloaded = vim.wait(120000, function()
  return vim.api.nvim_buf_line_count(list) == 3
end, 20)
assert(reloaded, vim.inspect(vim.api.nvim_buf_get_lines(list, 0, -1, true)))
vim.api.nvim_buf_set_lines(list, 0, 2, true, {})
vim.api.nvim_buf_call(list, function()
  vim.cmd("silent write")
end)

-- The quickfix list holds the findings of closed files, with columns in bytes.
vim.fn.mkdir("chapters")
vim.fn.writefile({ "# One", "", "😀 We recieve many letters every week." }, "chapters/one.md")
local function listed()
  return vim.tbl_map(function(item)
    return ("%s:%d:%d %s"):format(vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ":."), item.lnum, item.col, item.text)
  end, vim.fn.getqflist())
end
vim.cmd.MisprintCheck()
vim.wait(120000, function()
  return #listed() > 0
end, 20)
assert(vim.deep_equal(listed(), { 'chapters/one.md:3:9 "recieve" looks misspelled' }), vim.inspect(listed()))

-- Asking for the fixes puts the first into the message.
vim.cmd.cfirst()
vim.ui.select = function() end
local suggested = vim.wait(120000, function()
  vim.lsp.buf.code_action()
  return vim.diagnostic.get(0)[1].message:find('Did you mean "receive"?', 1, true) ~= nil
end, 500)
assert(suggested, vim.inspect(vim.diagnostic.get(0)))
