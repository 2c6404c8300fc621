-- Tree-sitter colours from this repository's grammars, which are compiled on first use.

local M = {}

local grammars = require("corelab.grammars_folder")

---@param folder string The grammar's folder.
---@param library string Where its compiled parser belongs.
local function build_if_stale(folder, library)
  local sources = vim.fn.globpath(folder, "src/*.c", true, true)
  local is_stale = vim.iter(sources):any(function(source)
    return vim.fn.getftime(source) > vim.fn.getftime(library)
  end)
  if not is_stale then
    return
  end
  vim.fn.mkdir(vim.fs.dirname(library), "p")
  -- Built aside, since another Neovim may have the old library loaded.
  local staged = library .. "." .. vim.fn.getpid()
  local command = vim.split(vim.env.CC or "cc", " ", { trimempty = true })
  vim.list_extend(command, { "-shared", "-fPIC", "-O1", "-o", staged, unpack(sources) })
  local result = vim.system(command):wait()
  assert(result.code == 0, result.stderr)
  assert(vim.uv.fs_rename(staged, library))
end

---@param buffer integer
---@param language string
function M.highlight(buffer, language)
  local folder = grammars .. "/tree-sitter-" .. language
  local library = vim.fn.stdpath("cache") .. "/corelab/" .. language .. ".so"
  local is_built, reason = pcall(build_if_stale, folder, library)
  if not is_built then
    vim.notify_once("corelab: colours need a C compiler: " .. tostring(reason), vim.log.levels.WARN)
    return
  end
  assert(vim.treesitter.language.add(language, { path = library }))
  local highlights = vim.fn.readfile(folder .. "/queries/highlights.scm")
  vim.treesitter.query.set(language, "highlights", table.concat(highlights, "\n"))
  vim.treesitter.start(buffer, language)
end

return M
