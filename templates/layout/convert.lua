-- Run by `pandoc lua`. Each line of input is a JSON request {job, target, texts}, and gets a line of output.
-- In prose, one private-use character stands for each formula and figure (see documents/markdown.py).

local FIRST_FIGURE = 0x100000
local MOST_ROWS = 32 -- A longer table is printed in pieces, so that each fits a page.
local LONG_LINE = 90
local BREAK = "\u{F8FF}"
local OPTIONS = { wrap_text = "none" }

local Inlines, List, stringify = pandoc.Inlines, pandoc.List, pandoc.utils.stringify
local target

local function raw(text)
  return pandoc.RawInline(target, text)
end

local function write(blocks)
  return pandoc.write(pandoc.Pandoc(blocks), target, OPTIONS)
end

local function joined(items, before, between, after)
  local result = List({ raw(before) })
  for index, item in ipairs(items) do
    if index > 1 then result:insert(raw(between)) end
    result:extend(item)
  end
  result:insert(raw(after))
  return result
end

local function cells(row)
  return List(row):map(function(cell) return cell[1] and cell[1].content or Inlines({}) end)
end

local function latex_columns(grid)
  local lengths, total = {}, 0
  for column in ipairs(grid.aligns) do
    lengths[column] = 0
    for _, row in ipairs(grid.all) do
      lengths[column] = math.max(lengths[column], utf8.len(stringify(row[column])) + 3)
    end
    total = total + lengths[column]
  end
  return table.concat(grid.aligns:map(function(align, column)
    if total <= LONG_LINE or lengths[column] < 25 then return align:sub(1, 1) end
    return string.format("p{%.2f\\linewidth}", 0.85 * lengths[column] / total)
  end))
end

local tables = {}

function tables.html(grid, rows)
  local function line(row, tag)
    return joined(row:map(function(cell, column)
      local name = #cell > 0 and tag or "td" -- An empty corner heads nothing.
      return joined({ cell }, ('<%s align="%s">'):format(name, grid.aligns[column]), "", "</" .. name .. ">")
    end), "<tr>", "", "</tr>")
  end
  -- These attributes rule the table in an LMS too, where our style sheet is absent.
  local result = List({ raw('<table frame="hsides" rules="groups" cellpadding="4">') })
  if grid.head then result:extend(joined({ line(grid.head, "th") }, "<thead>", "", "</thead>")) end
  return result .. joined(rows:map(function(row) return line(row, "td") end), "<tbody>", "", "</tbody></table>")
end

function tables.latex(grid, rows)
  local function line(row) return joined(row, "\\relax ", " & ", " \\\\\n") end
  local result = List({ raw("\\begin{tabular}{" .. latex_columns(grid) .. "}\n\\toprule\n") })
  if grid.head then result:extend(joined({ line(grid.head) }, "", "", "\\midrule\n")) end
  return result .. joined(rows:map(line), "", "", "\\bottomrule\n\\end{tabular}")
end

function tables.typst(grid, rows)
  -- The empty string keeps a cell that starts with "-", "+", "=" or "1." from becoming a list or heading.
  local function line(row)
    return joined(row:map(function(cell)
      return stringify(cell):match("^[-+=/%d]") and joined({ cell }, '#"";', "", "") or cell
    end), "[", "], [", "],")
  end
  local result = List({ raw("#ruled((" .. table.concat(grid.aligns, ", ") .. ",), (") })
  if grid.head then result:extend(line(grid.head)) end
  return result .. joined(rows:map(line), "), ", " ", ")")
end

local function printed_tables(block)
  local simple = pandoc.utils.to_simple_table(block)
  local head, rows = cells(simple.headers), List(simple.rows):map(cells)
  local grid = {
    aligns = List(simple.aligns):map(function(align)
      return ({ AlignCenter = "center", AlignRight = "right" })[align] or "left"
    end),
    head = head:find_if(function(cell) return #cell > 0 end) and head,
  }
  grid.all = grid.head and List({ head }) .. rows or rows
  local count = target == "html" and 1 or math.max(math.ceil(#rows / MOST_ROWS), 1)
  local size, pieces = math.ceil(#rows / count), List()
  for piece = 1, count do
    pieces:insert(tables[target](grid, List(table.move(rows, (piece - 1) * size + 1, math.min(piece * size, #rows), 1, {}))))
  end
  return pieces
end

local function printed_figures(block)
  local figures = List()
  for _, code in utf8.codes(stringify(block)) do
    if code >= FIRST_FIGURE then
      figures:insert({ pandoc.Str(utf8.char(code)) })
    elseif code ~= 32 then
      return {}
    end
  end
  return figures
end

local GALLERY = {
  html = { '<div class="gallery"><div>', "</div><div>", "</div></div>" },
  latex = { "\\begin{gallery}\n\\exhibit{", "}\n\\exhibit{", "}\n\\end{gallery}" },
  typst = { "#gallery[", "][", "]" },
}

-- Tables and figures with no text between them flow side by side.
local function galleries(blocks)
  local result, waiting = List(), List()
  local function flush()
    if #waiting > 0 then result:insert(pandoc.Plain(joined(waiting, table.unpack(GALLERY[target])))) end
    waiting = List()
  end
  for _, block in ipairs(blocks) do
    local items = block.t == "Table" and printed_tables(block) or block.t == "Para" and printed_figures(block) or {}
    if #items == 0 then
      flush()
      result:insert(block)
    end
    waiting:extend(items)
  end
  flush()
  return result
end

local plain = {
  RawInline = function(inline) return Inlines(inline.text) end,
  RawBlock = function(block) return pandoc.Para(block.text) end,
  Header = function(block) return pandoc.Para({ pandoc.Strong(block.content) }) end,
  CodeBlock = function(block) return pandoc.CodeBlock(block.text) end,
}

-- Pandoc would straighten quotes for Typst to curl again, but Typst takes one after a digit for a prime.
local QUOTES = { SingleQuote = { "‘", "’" }, DoubleQuote = { "“", "”" } }
local curled = {
  Quoted = function(quoted)
    local marks = QUOTES[quoted.quotetype]
    return joined({ quoted.content }, marks[1], "", marks[2])
  end,
  Str = function(word)
    local pieces, start = List(), 1
    for at, mark, after in word.text:gmatch("()(\xE2\x80[\x98\x99\x9C\x9D])()") do -- ‘ ’ “ ”
      pieces:extend({ pandoc.Str(word.text:sub(start, at - 1)), raw(mark) })
      start = after
    end
    return start > 1 and pieces .. { pandoc.Str(word.text:sub(start)) } or nil
  end,
}

local jobs = {}

-- Without a line end, pandoc leaves a last row out of its table.
function jobs.prose(texts)
  return texts:map(function(text)
    -- Most texts have no table, figure or quote, and looking for those takes half of the time.
    local function has(bytes) return text:find("[" .. bytes .. "]") end
    local format = "commonmark" .. (has("|") and "+pipe_tables" or "") .. "+smart"
    local document = pandoc.read(text .. "\n", format):walk(plain)
    if has("|\xF4") then document = document:walk({ Blocks = galleries }) end
    if target == "typst" and has("'\"&\xE2") then document = document:walk(curled) end
    return write(document.blocks)
  end)
end

-- Each text is a formula after "D" (displayed) or "I" (in line).
function jobs.formulas(texts)
  local inlines = List()
  for _, text in ipairs(texts) do
    inlines:extend({ pandoc.Math(text:sub(1, 1) == "D" and "DisplayMath" or "InlineMath", text:sub(2)), raw(BREAK) })
  end
  local results = List()
  for result in write({ pandoc.Plain(inlines) }):gmatch("(.-)" .. BREAK) do
    results:insert(result)
  end
  return results
end

-- The option that asks for MathML was renamed.
OPTIONS[pcall(function() return assert(pandoc.WriterOptions({}).math_method) end) and "math_method" or "html_math_method"] = "mathml"

for line in io.lines() do
  local request = pandoc.json.decode(line, false)
  target = request.target
  local ok, result = pcall(jobs[request.job], List(request.texts))
  io.stdout:write(pandoc.json.encode(ok and { texts = setmetatable(result, nil) } or { error = tostring(result) }), "\n")
  io.stdout:flush()
end
