-- What a user does in Neovim, for test_lsp_neovim.py. It prints what they see as JSON.
local seen = {}
local room = vim.api.nvim_get_current_buf()

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "waited in vain for " .. what)
end

local function diagnostic_count_is(count)
  return function()
    return #vim.diagnostic.get(room) == count
  end
end

local function the_diagnostic()
  wait_for("a diagnostic", diagnostic_count_is(1))
  local found = vim.diagnostic.get(room)[1]
  local line = vim.api.nvim_buf_get_lines(room, found.lnum, found.lnum + 1, true)[1]
  return { code = found.code or found.user_data.lsp.code, marked = line:sub(found.col + 1, found.end_col) }
end

local function session()
  vim.fn.search("back_in_hall", "e")
  vim.cmd("normal! xb")
  seen.typo = the_diagnostic()

  vim.ui.select = function(choices, options, choose)
    seen.actions = vim.tbl_map(options.format_item, choices)
    choose(choices[1])
  end
  vim.lsp.buf.code_action()
  wait_for("the repair", diagnostic_count_is(0))
  vim.cmd("silent write")

  vim.fn.search("back_in_hall", "c")
  vim.lsp.buf.definition()
  wait_for("the jump", function()
    return vim.api.nvim_get_current_buf() ~= room
  end)
  seen.definition = { file = vim.fn.expand("%:t"), word = vim.fn.expand("<cword>") }

  -- Neovim reports no such event.
  assert(os.remove("data/images/objects/gem.png"))
  seen.deleted = the_diagnostic()
end

local succeeded, problem = pcall(session)
io.stdout:write(vim.fn.json_encode(seen))
io.stderr:write(problem or "")
vim.cmd(succeeded and "qall!" or "cquit!")
