local languages = { red = "redcode", redcode = "redcode", dunk = "dunk", disco = "disco", progame = "progame" }

for extension, language in pairs(languages) do
  vim.filetype.add({ extension = { [extension] = language, [extension:upper()] = language } })
end

vim.lsp.enable("corelab")

local group = vim.api.nvim_create_augroup("corelab", {})

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "toml",
  callback = function(event)
    require("corelab.config_file").attach(event.buf)
  end,
})

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = vim.tbl_values(languages),
  callback = function(event)
    vim.bo[event.buf].commentstring = "; %s"
    require("corelab.grammar").highlight(event.buf, event.match)
    require("corelab.indent").enable(event.buf, event.match)
    require("corelab.dap").register()
  end,
})
