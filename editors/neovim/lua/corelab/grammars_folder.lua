-- The `grammars` folder of the repository that holds this plugin.

local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
return vim.fs.normalize(this_file .. "/../../../../../grammars")
