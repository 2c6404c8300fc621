---@type vim.lsp.Config
return {
  cmd = { "corelab", "lsp" },
  filetypes = { "redcode", "dunk", "disco", "progame" },
  root_markers = { "corelab.toml", ".git" },
}
