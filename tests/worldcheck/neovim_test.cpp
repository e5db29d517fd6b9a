#include "base/text.hpp"
#include "running.hpp"

namespace oz::test {
namespace {

TEST_CASE("Neovim edits a world and its script with the language server") {
  if (!runProcess({{"nvim", "--version"}})) {
    WARN("Neovim is not installed, so the language server is not tried with it");
    return;
  }
  const TempFolder folder;
  const Path world = folder.write(kCaseWorld, kWalledYard);
  folder.write("GameData/Worlds/Case/gate.ozls",
               "entity \"gate\" : trigger { actions { on_enter {\nmsg \"é😀 hi\"\n} } }\n");
  folder.write("GameData/Worlds/Case/test.lua",
               *readFile(sourceFolder() / "tests/worldcheck/neovim.lua"));
  const std::string home = pathText(folder.path());
  const ProcessResult run =
      runIn(world.parent_path(),
            {"env", "XDG_CACHE_HOME=" + home, "XDG_STATE_HOME=" + home, "nvim", "--headless",
             "--clean", "-n", "--cmd",
             "let g:worldcheck = '" + replaceAll(pathText(program("worldcheck")), "'", "''") + "'",
             "-c", "luafile test.lua"});
  INFO(run.errors);
  CHECK(run.output == "passed\n");
}

}  // namespace
}  // namespace oz::test
