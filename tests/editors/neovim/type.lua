-- Types the second argument into the file that the first names, and saves it.

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
vim.api.nvim_feedkeys("i" .. arg[2]:gsub("\n", "\r"), "ntx", false)
vim.cmd.write()
