"""Types in a real Neovim that is set up as the manual says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lsp.client import PATIENCE

RECIPE = Path(__file__).parents[2] / "docs" / "neovim.lua"
WRAPPED = "Thank 😀 the budget,\nw"
# A coroutine, because Neovim reads keys only between scripts.
TYPIST = """
local function await(condition)
  local typist = coroutine.running()
  while not condition() do
    vim.defer_fn(function() coroutine.resume(typist) end, 20)
    coroutine.yield()
  end
end

local function menu() return vim.fn.complete_info({ 'items' }).items end

local function take(keys, typed)
  vim.api.nvim_input(keys)
  await(function()
    local first = menu()[1]
    return first and first.user_data.nvim.lsp.completion_item.filterText == typed
  end)
  local words = vim.tbl_map(function(item) return item.word end, menu())
  local line = vim.api.nvim_get_current_line()
  vim.api.nvim_input('<Tab>')
  await(function() return vim.api.nvim_get_current_line() ~= line end)
  return words
end

coroutine.wrap(function()
  await(function() return vim.bo.omnifunc:find('lsp') end)
  local menus = { take('iTh', 'Th'), take('😀 the bugdet', 'bugdet') }
  vim.bo.textwidth = 21
  vim.api.nvim_input(',')
  await(function() return vim.fn.pumvisible() == 1 and vim.fn.getline(1):find(', $') end)
  take('w', 'w')
  io.stdout:write(vim.json.encode({ menus = menus, lines = vim.fn.getline(1, '$') }))
  vim.cmd('quitall!')
end)()
"""


def has_neovim():
    if not shutil.which("nvim"):
        return False
    version = subprocess.check_output(["nvim", "--version"], text=True)
    return tuple(map(int, re.findall(r"\d+", version)[:2])) >= (0, 12)


@pytest.mark.skipif(not has_neovim(), reason="needs Neovim 0.12 or later")
def test_the_manuals_set_up_completes_and_corrects(predictor, tmp_path):
    shutil.copy(RECIPE, tmp_path / "init.lua")
    (tmp_path / "typist.lua").write_text(TYPIST, "utf-8")
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output(
        ["nvim", "--headless", "-n", "-u", "init.lua", "letter.txt", "-S", "typist.lua"],
        cwd=tmp_path,
        env=os.environ | folders | {"PATH": path},
        stdin=subprocess.DEVNULL,
        timeout=PATIENCE,
    )
    seen = json.loads(printed)
    for menu, text in zip(seen["menus"], ("Th", "Thank 😀 the bugdet"), strict=True):
        offers = [offer.word for offer in predictor.suggest(text)]
        assert menu[: len(offers)] == offers
    assert seen["lines"] == ["Thank 😀 the budget,", f"{predictor.suggest(WRAPPED)[0].word} "]
