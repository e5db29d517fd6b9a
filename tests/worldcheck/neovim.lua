-- Edits a world and its script in Neovim, with worldcheck as the language server.
-- It runs in the world's folder, and the program's path is in g:worldcheck.

local function expect(got, wanted, what)
  if not vim.deep_equal(got, wanted) then
    error(what .. ': got ' .. vim.inspect(got) .. ', wanted ' .. vim.inspect(wanted))
  end
end

local function await(condition, what)
  expect(vim.wait(60000, condition, 10), true, what)
end

local function diagnostic(rule)
  for _, each in ipairs(vim.diagnostic.get(0)) do
    if (each.code or each.user_data.lsp.code) == rule then return each end
  end
end

local function run()
  local exit_code
  local id = vim.lsp.start_client({
    cmd = { vim.g.worldcheck, '--lsp' },
    flags = { debounce_text_changes = 0 },
    on_exit = function(code) exit_code = code end,
  })
  local client = vim.lsp.get_client_by_id(id)
  await(function() return client.initialized end, 'the server starts')

  local function open(file)
    vim.cmd('hide edit ' .. file)
    vim.lsp.buf_attach_client(0, id)
  end

  local function ask(method, line, column)
    vim.api.nvim_win_set_cursor(0, { line, column })
    local params = vim.lsp.util.make_position_params(0, 'utf-16')
    params.range = { start = params.position, ['end'] = params.position }
    params.context = { includeDeclaration = true, diagnostics = {} }
    return client.request_sync('textDocument/' .. method, params, 60000, vim.api.nvim_get_current_buf()).result
  end

  open('World.ozone')
  expect(ask('hover', 1, 20).contents.value:match('[^\n]*'), 'height: the fifth number', 'hover')
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'trigger gaet 0 0 -0.6 2 2 4' })
  await(function() return diagnostic('dangling-name') end, 'an unsaved line is checked')
  local last = vim.api.nvim_buf_line_count(0)
  expect(ask('completion', last, 10).items[1].label, 'gate', 'completion')
  vim.lsp.util.apply_workspace_edit(ask('codeAction', last, 0)[1].edit, 'utf-16')
  expect(vim.fn.getline('$'), 'trigger gate 0 0 -0.6 2 2 4', 'the quick fix')
  await(function() return not diagnostic('dangling-name') end, 'the fix clears its finding')
  expect(ask('definition', last, 9)[1].uri:match('[^/]*$'), 'gate.ozls', 'the definition')
  expect(#ask('references', last, 9), 2, 'the references')

  open('gate.ozls')
  vim.api.nvim_buf_set_text(0, 1, 11, 1, 11, { '*' })
  await(function() return diagnostic('script-crash') end, 'a script is checked')
  local crash = diagnostic('script-crash')
  expect({ crash.lnum, crash.col, crash.end_col }, { 1, 11, 12 }, 'columns after wide characters')
  expect(ask('documentSymbol', 1, 0)[1].children[1].name, 'on_enter', 'the outline')

  client.stop()
  await(function() return exit_code end, 'the server ends')
  expect(exit_code, 0, 'its exit code')
end

local passed, why = pcall(run)
io.stdout:write(passed and 'passed\n' or why .. '\n')
vim.cmd('qall!')
