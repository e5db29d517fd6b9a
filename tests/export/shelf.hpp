#pragma once

#include "base/text.hpp"
#include "export/export.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {

namespace fs = std::filesystem;

inline constexpr std::string_view kGorge =
    "# odd  spacing stays\r\n"
    "add box 0 0 -1 20 2 20 0 texPath=GameData/Tex/rock.png facepy_tex=oztex/moss.png\r\n"
    "playerstart 0 0 0 0\n"
    "zone sky -50 -50 -9 50 50 50 1 name=air";

// A small world in a game root, with room beside it to export to.
struct Shelf {
  explicit Shelf(std::string_view text = kGorge) {
    const std::string image = *readFile(test::sourceFolder() / "GameData/Tex/Outdoor/rock.png");
    for (const char* name : {"Tex/rock.png", "Tex/unused.png", "Worlds/Gorge/oztex/moss.png",
                             "Worlds/Gorge/oztex/unused.png", "Worlds/Gorge/oztex/tileset/a.png"})
      folder.write(std::string{"game/GameData/"} + name, image);
    folder.write("game/GameData/Sounds/wind.wav", "wind");
    folder.write("game/GameData/Worlds/Gorge/air.ozls",
                 "entity \"air\" : skyzone {\n actions {\n on_enter {\n"
                 " play_sound \"GameData/Sounds/wind.wav\"\n msg \"/a/b.c\"\n }\n }\n}\n");
    folder.write("game/GameData/Game/gorge.ozls",
                 "entity \"M\" : mission {\n stats {\n world = Gorge\n }\n}\n");
    folder.write("game/GameData/Game/other.ozls",
                 "entity \"O\" : mission {\n stats {\n world = Other\n }\n}\n");
    world = *loadWorld(folder.write("game/GameData/Worlds/Gorge/World.ozone", text));
  }

  Path at(std::string_view name) const { return folder.path() / name; }

  Result<ExportPlan> plan(ExportKind kind, std::string_view target) const {
    return planExport(world, kind, at(target), at("state"));
  }

  // After a change to its files.
  void reload() { world = *loadWorld(world.assets().place().file); }

  Result<void> write(ExportKind kind, std::string_view target, bool forced = false) const {
    const Result<ExportPlan> planned = plan(kind, target);
    return planned ? writeExport(*planned, forced) : planned.error();
  }

  std::string filesIn(std::string_view name) const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{at(name)}) {
      if (!entry.is_directory())
        names.push_back(pathText(entry.path().lexically_relative(at(name))));
    }
    std::sort(names.begin(), names.end());
    return join(names, " ");
  }

  test::TempFolder folder;
  World world;
};

inline constexpr std::string_view kBundleFiles =
    "GameData/Game/gorge.ozls GameData/Sounds/wind.wav GameData/Tex/rock.png "
    "GameData/Worlds/Gorge/World.ozone GameData/Worlds/Gorge/air.ozls "
    "GameData/Worlds/Gorge/oztex/moss.png GameData/Worlds/Gorge/oztex/tileset/a.png";

inline bool mentions(const Error& error, std::string_view part) {
  return error.message.find(part) != std::string::npos;
}

}  // namespace oz
