#include "files/new_world.hpp"

#include "assets/shipped.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kNewWorld = R"(# An Ozone world

# --- Ground ---
add box 0 0 -1 64 2 64 0 texPath=GameData/Tex/Outdoor/grass.png texScaleU=1 texScaleV=1

# --- Boundary ---
add box 0 -34 5 72 14 4 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5625 texScaleV=0.10938
add box 0 34 5 72 14 4 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5625 texScaleV=0.10938
add box -34 0 5 4 14 64 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5 texScaleV=0.10938
add box 34 0 5 4 14 64 0 texPath=GameData/Tex/Outdoor/rock.png texScaleU=0.5 texScaleV=0.10938

# --- Player, light and sky ---
playerstart 0 20 0 0
light directional 40 30 80 255 244 214 0.9
zone sky -100 -100 -20 100 100 100 1 name=sky
levelinfo 0 8 5 0 10 50 0 GameData/Tex/Global/Sky/sky_grad_day.png GameData/Tex/Global/Sky/sky_grad_day.png
)";

constexpr std::string_view kNewSkyScript = R"(entity "sky" : skyzone {
    fog_color = (0.78, 0.83, 0.86)
    fog_density = 0.003
    ambient_light = (0.55, 0.58, 0.62)
    actions {
        on_enter {
            set_fog 0.78 0.83 0.86 0.003
            set_ambient 0.55 0.58 0.62
        }
        on_exit {
            restore_fog
        }
    }
}
)";

Path untitledFolder(const Path& root) {
  return worldsFolderOf(root) / "Untitled";
}

}  // namespace

LaidFiles starterFiles(const Path& root) {
  const Path folder = untitledFolder(root);
  LaidFiles files{{folder / "sky.ozls", sharedBytes(std::string{kNewSkyScript})}};
  // Without three images in the tileset, the game tints boxes grey and cylinders blue.
  for (const std::string name : {"grass.png", "masonry.png", "rock.png"})
    files[folder / "oztex" / "tileset" / name] = shippedTexture("GameData/Tex/Outdoor/" + name);
  return files;
}

LaidFiles starterFilesOf(const Workspace& workspace) {
  LaidFiles files;
  if (!workspace.isUntitled() || workspace.place().folder.empty()) return files;
  const AssetsPtr assets = workspace.settledWorld().assets().withUnsaved({});
  for (const Path& file : filesUnder(*assets, workspace.place().folder, {""})) {
    if (!diskFiles()->isFile(file)) files[file] = sharedBytes(assets->read(file).value_or(""));
  }
  return files;
}

bool isLineOfNewWorld(std::string_view line) {
  return isAmong(split(kNewWorld, '\n'), line);
}

Workspace newWorkspace(const Path& root) {
  return untitledWorkspace(root, kNewWorld, starterFiles(root));
}

Workspace untitledWorkspace(const Path& root, std::string_view text, LaidFiles starter) {
  // It sees all our textures, and saving copies those that it then uses.
  const Path shipped = shippedRoot();
  for (const Path& texture :
       filesUnder(Assets{diskFiles(), {}}, dataFolderOf(shipped) / "Tex", {".png"})) {
    const Path name = texture.lexically_relative(shipped);
    if (!diskFiles()->isFile(root / name)) starter[root / name] = shippedTexture(pathText(name));
  }
  const auto assets = std::make_shared<const Assets>(laidOver(std::move(starter), diskFiles()),
                                                     WorldPlace{{}, untitledFolder(root), root});
  return Workspace{World{Document::parse(text), assets, loadProfile(*assets).value_or(Profile{})}};
}

}  // namespace oz::editor
