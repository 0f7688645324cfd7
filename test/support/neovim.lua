-- Works as a user would, and prints what appeared on the screen.
vim.lsp.config('whyform', { cmd = { vim.env.TEST_NODE, vim.env.TEST_WHYFORM, 'lsp', '--stdio' } })
vim.cmd('filetype on')
vim.o.completeopt = 'menuone'

local seen = {}
local steps

local function eventually(what, get)
  for _ = 1, 1200 do
    local value = get()
    if value then return value end
    vim.defer_fn(function() coroutine.resume(steps) end, 25)
    coroutine.yield()
  end
  error('never saw ' .. what .. ' after ' .. vim.json.encode(seen) .. vim.fn.execute('messages'))
end

local function text_of(buffer) return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n') end
local function shows(pattern) return function() return text_of(0):find(pattern, 1, true) end end
local function in_normal_mode() return vim.fn.mode() == 'n' end

local function work()
  vim.cmd.edit('main.tf')
  eventually('the server', function() return vim.fn.exists(':Whyform') == 2 end)

  vim.fn.search([[local\.\zszone]])
  vim.api.nvim_input('K')
  local hover = eventually('a hover', function() return vim.b.lsp_floating_preview end)
  seen.hover = text_of(vim.api.nvim_win_get_buf(hover))

  vim.api.nvim_input('Gooutput "id" { value = ["🚀", terraform_data.se<C-x><C-o>')
  eventually('a completion', shows('"🚀", terraform_data.server'))
  vim.api.nvim_input('<C-y>.id] }<Esc>')
  eventually('normal mode', in_normal_mode)

  vim.api.nvim_input('olocals { loop = ["🚀", local.loop] }<Esc>')
  local loop = eventually('a diagnostic', function()
    return vim.iter(vim.diagnostic.get(0)):find(function(each) return each.message:find('local.loop', 1, true) end)
  end)
  local marked = vim.api.nvim_buf_get_text(0, loop.lnum, loop.col, loop.end_lnum, loop.end_col, {})[1]
  seen.diagnostic = { source = loop.source, marked = marked }
  vim.api.nvim_input('dd')
  eventually('no diagnostic', function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search([["\zsserver"]])
  vim.lsp.buf.rename('machine')
  eventually('the rename', shows('"machine"'))
  vim.cmd('silent wall')

  vim.cmd('Whyform plan')
  eventually('the plan', function() return vim.fn.execute('messages'):find('No resource changes') end)
  vim.cmd([[%s/"north"/"south"/]])
  local lens = eventually('a lens', function()
    return vim.iter(vim.lsp.codelens.get({ bufnr = 0 })):find(function(each) return each.lens.command.title:find('replaced') end)
  end).lens
  vim.api.nvim_win_set_cursor(0, { lens.range.start.line + 1, 0 })
  vim.api.nvim_input('grx')
  eventually('the chain', shows('Prediction'))
  seen.why = text_of(0)
end

steps = coroutine.create(function()
  local ok, failure = pcall(work)
  io.stdout:write(vim.json.encode(ok and seen or { failure = failure }))
  vim.cmd('qall!')
end)
vim.schedule(function() coroutine.resume(steps) end)
