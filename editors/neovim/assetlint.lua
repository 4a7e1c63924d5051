-- assetlint for Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/.

-- A folder with one of these is a game's root. Failing that, the repository's root will do.
local markers = { "assetlint.yaml", "project.godot", "ProjectSettings", ".git" }
-- Add the extensions of your own engine's content.
local extensions = "json,jsonc,yaml,yml,meta,scene,prefab,unity,asset,mat,anim,controller,asmdef,"
  .. "godot,tscn,tres,import,uid,gd,cfg,sscn,sanim,info,tmx,tsx,tmj,c,cpp,h,cs,py,lua"
local command = { "assetlint", "lsp" }

local function root_of(file)
  local folder = vim.fn.fnamemodify(file, ":p:h")
  while true do
    for _, marker in ipairs(markers) do
      if vim.fn.getftype(folder .. "/" .. marker) ~= "" then
        return folder
      end
    end
    local parent = vim.fn.fnamemodify(folder, ":h")
    if parent == folder then
      return nil -- the server then looks for a project around the file
    end
    folder = parent
  end
end

local clients = {} -- by root, for a Neovim that lacks vim.lsp.start

local function attach(event)
  local config = { name = "assetlint", cmd = command, root_dir = root_of(event.file) }
  if vim.lsp.start then
    vim.lsp.start(config, { bufnr = event.buf })
    return
  end
  local root = config.root_dir or ""
  if not (clients[root] and vim.lsp.get_client_by_id(clients[root])) then
    clients[root] = vim.lsp.start_client(config)
  end
  if clients[root] then
    vim.lsp.buf_attach_client(event.buf, clients[root])
  end
end

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  group = vim.api.nvim_create_augroup("assetlint", {}),
  pattern = "*.{" .. extensions .. "}",
  callback = attach,
})
