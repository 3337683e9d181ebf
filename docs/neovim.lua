-- predictor in Neovim 0.12. Copy this into init.lua, or into a file under plugin/.

local function set_keys(buffer)
  local function map(key, keys) vim.keymap.set('i', key, keys, { buffer = buffer, expr = true }) end
  local space = " <Cmd>let b:spaced = getpos('.')<CR>"
  local function take(key, place)
    map(key, function()
      local items = vim.fn.pumvisible() == 1 and vim.fn.complete_info({ 'items' }).items or {}
      local at = place or (#items > 0 and items[#items].menu == 'phrase' and #items or 1)
      return items[at] and ('<C-n>'):rep(at) .. '<C-y>' .. space or key
    end)
  end
  take('<Tab>', 1)
  take('<C-Space>')
  for place = 1, 5 do take('<F' .. place .. '>', place) end
  -- The space that came with a word moves behind a mark.
  for _, mark in ipairs({ '.', ',', '?', '!', ':', ';', ')', '}', '~', '<CR>' }) do
    map(mark, function()
      local before = vim.fn.getline('.'):sub(1, vim.fn.col('.') - 1)
      if not (before:find(' $') and vim.deep_equal(vim.b.spaced, vim.fn.getpos('.'))) then
        return mark
      end
      local close = vim.fn.pumvisible() == 1 and '<C-e>' or ''
      return close .. '<BS>' .. mark .. ((mark == '~' or mark == '<CR>') and '' or space)
    end)
  end
  -- A menu that stays open while 'textwidth' wraps its word would put that word in twice.
  vim.api.nvim_create_autocmd('InsertCharPre', { buffer = buffer, callback = function()
    local width = vim.bo.textwidth
    if width > 0 and vim.fn.virtcol('.') > width and vim.fn.pumvisible() == 1 then
      vim.api.nvim_feedkeys(vim.keycode('<C-x><C-z>'), 'in', false)
    end
  end })
end

vim.filetype.add({ extension = { mdx = 'mdx' } })
vim.lsp.config('predictor', {
  cmd = { 'predictor', 'lsp' },
  filetypes = { 'markdown', 'text', 'gitcommit', 'mail', 'tex', 'plaintex', 'org', 'rst',
    'asciidoc', 'typst', 'mdx' },
  settings = { predictor = { offers = 5 } },
  on_attach = function(client, buffer)
    vim.bo[buffer].completeopt = 'menuone,noselect,popup'
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    set_keys(buffer)
  end,
})
vim.lsp.enable('predictor')
