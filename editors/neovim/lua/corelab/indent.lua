-- Labels go to the margin and operations to their column, as they are typed.

local M = {}

local keywords = vim.json.decode(table.concat(vim.fn.readfile(require("corelab.grammars_folder") .. "/keywords.json")))

local languages = {
  redcode = {
    operations = vim.list_extend(keywords.redcode.opcode, keywords.redcode.keyword),
    least_column = 8,
    unlabelled_column = 8,
  },
  -- The formatter leaves a program without labels at the margin.
  dunk = { operations = keywords.dunk.opcode, least_column = 4, unlabelled_column = 0 },
}

--- `nil` for a line that is a comment, prose, or too unfinished to tell.
---@return { has_label: boolean, is_numbered: boolean, column: integer? }? shape `column` is the operation's.
local function shape_of(text, language)
  local at, has_label = text:match("^%s*()"), false
  local function shape(column)
    return { has_label = has_label, is_numbered = text:find("^%s*%d") ~= nil, column = column }
  end
  -- After a second bare word, it is more likely prose than labels.
  for _ = 1, 2 do
    local word, colon, after = text:match("^([%w_&]+)(:?)%s*()", at)
    if not word then
      break
    elseif colon == "" and vim.list_contains(language.operations, word:upper()) then
      return shape(vim.fn.strdisplaywidth(text:sub(1, at - 1)))
    end
    at, has_label = after, true
  end
  return text:find("^%s*[%w_&]+:") and shape(nil) or nil
end

--- The value of 'indentexpr'.
function M.of_current_line()
  local language, text = languages[vim.bo.filetype], vim.fn.getline(vim.v.lnum)
  local own = shape_of(text, language)
  if own and own.has_label then
    return 0
  elseif not own and text:find("%S") then
    return -1
  end
  for line = vim.v.lnum - 1, 1, -1 do
    local above = shape_of(vim.fn.getline(line), language)
    if above and above.is_numbered then
      return 0
    elseif above then
      return above.has_label and math.max(above.column or 0, language.least_column) or above.column
    end
  end
  -- The header's next line belongs at the margin.
  return own and language.unlabelled_column or 0
end

---@param buffer integer
---@param filetype string
function M.enable(buffer, filetype)
  local language = languages[filetype]
  if not language then
    return
  end
  local options = vim.bo[buffer]
  options.indentexpr = "v:lua.require'corelab.indent'.of_current_line()"
  options.indentkeys = "o,O,!^F,<:>,=~" .. table.concat(language.operations, ",=~")
  options.expandtab = true
  options.shiftwidth = language.least_column
  options.softtabstop = -1
end

return M
