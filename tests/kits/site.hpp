#pragma once

#include <fmt/core.h>

#include "edit/kits/build.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/sections.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz::edit {

// A world among the shipped textures, and the edits that are made to it.
struct Site {
  explicit Site(std::string_view text, bool withTileset = false) {
    const Path root = test::sourceFolder();
    const Path folder = root / "GameData" / "Worlds" / "KitCase";
    std::map<Path, std::string> files;
    for (const char* name : {"dirt.png", "grass.png", "rock.png"}) {
      if (withTileset)
        files[folder / "oztex" / "tileset" / name] =
            *readFile(root / "GameData/Tex/Outdoor" / name);
    }
    const WorldPlace place{folder / "World.ozone", folder, root};
    draft.document = Document::parse(text);
    world = World{draft.document, std::make_shared<Assets>(memoryFiles(files, diskFiles()), place)};
  }

  Result<void> attempt(const Operation& operation) {
    Result<Change> done = edit::apply(world, operation, draft.selection);
    if (!done) return done.error();
    draft = *std::move(done);
    world = worldAfter(draft, world);
    return {};
  }

  void apply(const Operation& operation) {
    const Result<void> done = attempt(operation);
    INFO((done ? "" : done.error().message));
    REQUIRE(done.has_value());
  }

  Result<void> tryPlace(std::string_view call) {
    const Result<Kit> kit = parseKitCall(call);
    if (!kit) return kit.error();
    return attempt([&](Change& changed, const World& now) { return placeKit(changed, now, *kit); });
  }

  void place(std::string_view call) {
    const Result<void> done = tryPlace(call);
    INFO(call << (done ? "" : ": " + done.error().message));
    REQUIRE(done.has_value());
  }

  PlacedKit selected() const { return *openKit(world, kitHolding(world, draft.selection).value()); }

  void change(std::string_view assignments) {
    PlacedKit placed = selected();
    REQUIRE(setKitValues(placed.kit, assignments).has_value());
    apply([&](Change& changed, const World& now) {
      return rebuildKit(changed, now, placed.heading, placed.kit);
    });
  }

  std::string text() const { return draft.document.text(); }

  Change draft;
  World world;
};

inline constexpr std::string_view kMeadow =
    "add box 0 0 -2 160 4 160 0 texPath=GameData/Tex/Outdoor/grass.png texScaleU=1.25 "
    "texScaleV=1.25\n";

}  // namespace oz::edit
