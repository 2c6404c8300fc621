-- Prints the adapter and the launches that nvim-dap is given for the file in the first argument, as JSON.
-- The second is a JSON object with the answer to each prompt.

-- nvim-dap is in no package registry, so its two tables stand in for it.
local dap = { adapters = {}, configurations = { disco = { { name = "The user's own" } } } }
package.loaded.dap = dap

local answers = vim.json.decode(arg[2])
vim.fn.input = function(question)
  return answers[question.prompt] or question.default or ""
end

local function resolve(field)
  if type(field) == "function" then
    return field()
  end
  return field == "${file}" and vim.api.nvim_buf_get_name(0) or field
end

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
vim.cmd.normal("G")
local launches = vim.tbl_map(function(configuration)
  return vim.tbl_map(resolve, configuration)
end, dap.configurations[vim.bo.filetype])
dap.adapters.corelab(function(adapter)
  io.write(vim.json.encode({ adapter = adapter, launches = launches }))
end)
