-- Sends an open corelab.toml to the language server, which checks it and applies it before it is saved.

local M = {}

--- Neovim hands `gq` to any server that formats, and ours does not format TOML.
local function give_back_formatting(buffer)
  local function formats_toml(client)
    return client.name ~= "corelab"
  end
  local formatters = vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/rangeFormatting" })
  if vim.bo[buffer].formatexpr == "v:lua.vim.lsp.formatexpr()" and not vim.iter(formatters):any(formats_toml) then
    vim.bo[buffer].formatexpr = ""
  end
end

--- The buffer keeps its file type and its other servers. Other TOML files are left alone.
function M.attach(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local is_disabled = vim.lsp.is_enabled and not vim.lsp.is_enabled("corelab")
  if vim.fs.basename(path) ~= "corelab.toml" or vim.bo[buffer].buftype ~= "" or is_disabled then
    return
  end
  vim.api.nvim_create_autocmd("LspAttach", {
    buffer = buffer,
    callback = function()
      give_back_formatting(buffer)
    end,
  })
  -- The root of the warriors below it, so that they share its server.
  local config = vim.tbl_extend("force", vim.deepcopy(vim.lsp.config.corelab), { root_dir = vim.fs.dirname(path) })
  vim.lsp.start(config, { bufnr = buffer })
end

return M
