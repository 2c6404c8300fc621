-- Prints what Neovim shows for the file and the position in its arguments, as JSON.

local file, line, column = arg[1], tonumber(arg[2]) - 1, tonumber(arg[3]) - 1
local patience = 60000

vim.cmd.edit(vim.fn.fnameescape(file))
local client
vim.wait(patience, function()
  client = vim.lsp.get_clients({ bufnr = 0, name = "corelab" })[1]
  return client ~= nil
end)
assert(client, "the language server did not attach")

if arg[4] == "has-errors" then
  vim.wait(patience, function()
    return #vim.diagnostic.get(0) > 0
  end)
end
local position = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = line, character = column } }
local hover = assert(client:request_sync("textDocument/hover", position, patience))
vim.treesitter.get_parser():parse()

io.write(vim.json.encode({
  filetype = vim.bo.filetype,
  errors = vim.tbl_map(function(diagnostic)
    return { line = diagnostic.lnum + 1, message = diagnostic.message }
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })),
  hover = vim.tbl_get(hover, "result", "contents", "value"),
  colour = vim.tbl_get(vim.treesitter.get_captures_at_pos(0, line, column), 1, "capture"),
}))
