-- The adapter and the launch configurations for nvim-dap.

local M = {}

--- nvim-dap calls a field that is a function when the configuration is chosen.
local function asking(prompt, default)
  return function()
    return vim.fn.input({ prompt = prompt, default = default })
  end
end

local function ask_for_opponents()
  local path = vim.fn.input({ prompt = "Opponent: ", completion = "file" })
  return path == "" and {} or { vim.fs.abspath(path) }
end

local function cursor_line()
  return vim.fn.line(".")
end

local function launch(name, fields)
  local common = { type = "corelab", request = "launch", name = name, program = "${file}", stopOnEntry = true }
  return vim.tbl_extend("error", common, fields or {})
end

local configurations = {
  redcode = {
    launch("Debug this warrior alone"),
    launch("Debug a battle", { opponents = ask_for_opponents }),
    launch("Debug one round of a battle", {
      opponents = ask_for_opponents,
      seed = asking("Seed: "),
      round = asking("Round: ", "1"),
    }),
    launch("Debug a lost round", { round = "lost" }),
    launch("Debug the claim on this line", { test = cursor_line }),
    launch("Debug alone, from a cycle", { stopAt = asking("Cycle: ") }),
    launch("Debug alone, with a target to scan", { scan = asking("Cell: ") }),
  },
  dunk = {
    launch("Debug the first failing task", { task = "failing" }),
    launch("Debug one task", { task = asking("Task: ", "1") }),
  },
  disco = { launch("Debug this puzzle") },
  progame = { launch("Debug this puzzle"), launch("Debug with other dice", { seed = asking("Seed: ") }) },
}

--- The binary of the language server, so that a user names another in one place.
local function adapter(start)
  local server = vim.lsp.config.corelab.cmd
  start({ type = "executable", command = type(server) == "table" and server[1] or "corelab", args = { "dap" } })
end

--- Does nothing without nvim-dap, and keeps an adapter or configurations that the user has set.
function M.register()
  local is_installed, dap = pcall(require, "dap")
  if not is_installed then
    return
  end
  dap.adapters.corelab = dap.adapters.corelab or adapter
  for filetype, ours in pairs(configurations) do
    dap.configurations[filetype] = dap.configurations[filetype] or ours
  end
end

return M
