-- Edits corelab.toml without saving, and prints what Neovim makes of it as JSON.

local function wait_for(condition)
  assert(vim.wait(60000, condition), "nothing came")
end

local function has_diagnostic(buffer, code)
  return function()
    return vim.iter(vim.diagnostic.get(buffer)):any(function(diagnostic)
      return diagnostic.code == code
    end)
  end
end

local function edit(file)
  vim.cmd.edit(file)
  return vim.api.nvim_get_current_buf()
end

local warrior, other, config = edit("careless.red"), edit("other.toml"), edit("corelab.toml")
wait_for(has_diagnostic(warrior, "dies-alone"))

vim.api.nvim_buf_set_lines(config, 0, -1, true, { "hill = 7" })
wait_for(has_diagnostic(config, "config"))
vim.api.nvim_buf_set_lines(config, 0, -1, true, { "[lints]", 'dies-alone = "off"' })
wait_for(function()
  return not has_diagnostic(warrior, "dies-alone")() and not has_diagnostic(config, "config")()
end)

io.write(vim.json.encode({
  filetype = vim.bo[config].filetype,
  formatexpr = vim.bo[config].formatexpr,
  servers = #vim.lsp.get_clients(),
  serversOfOtherToml = #vim.lsp.get_clients({ bufnr = other }),
}))
