#include "assets/assets.hpp"

#include "format/package/package.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {
namespace {

TEST_CASE("a world is found by its folder, under the nearest game root") {
  const test::TempFolder folder;
  folder.write("GameData/outer.txt", "");
  const Path file = folder.write("mod/GameData/Worlds/Gorge/World.ozone", "");
  const WorldPlace place = locateWorld(*diskFiles(), file.parent_path() / "");
  CHECK(place.file == file);
  CHECK(place.name() == "Gorge");
  CHECK(place.root == folder.path() / "mod");
  CHECK(locateWorld(*diskFiles(), file, folder.path()).root == folder.path());
}

TEST_CASE("a path is sought where the game seeks it for its use") {
  const test::TempFolder folder;
  const Path inRoot = folder.write("a.png", "");
  const Path inWorld = folder.write("GameData/Worlds/Gorge/a.png", "");
  const Path onlyInWorld = folder.write("GameData/Worlds/Gorge/b.png", "");
  const Assets assets{diskFiles(), locateWorld(*diskFiles(), inWorld.parent_path())};
  CHECK(assets.resolve("a.png", PathUse::Surface) == inRoot);
  CHECK(assets.resolve("\"a.png\"", PathUse::Prop) == inWorld);
  CHECK(assets.resolve("b.png", PathUse::Surface) == onlyInWorld);
  CHECK_FALSE(assets.resolve("b.png", PathUse::Sky));
}

TEST_CASE("an empty folder is taken for a world's folder too") {
  const test::TempFolder folder;
  CHECK(locateWorld(*diskFiles(), folder.path()).file == folder.path() / "World.ozone");
}

TEST_CASE("what is not on disk comes from a package: by path, base name, then without a folder") {
  const test::TempFolder folder;
  const Path world = folder.write("GameData/Worlds/Gorge/World.ozone", "");
  folder.write("GameData/Tex/disk.png", "on disk");
  folder.write("System/Data/cut.pak", "OPZK");
  folder.write("System/Data/Art/all.pak", *writePackage({{"Tex/disk.png", "packed"},
                                                         {"Tex/a.png", "by path"},
                                                         {"a.png", "by name"},
                                                         {"Sky/b.png", "shortened"}}));
  const Assets assets{diskFiles(), locateWorld(*diskFiles(), world)};
  const auto bytesOf = [&](std::string_view path) {
    return *assets.read(assets.resolve(path, PathUse::Surface).value());
  };
  CHECK(bytesOf("GameData/Tex/disk.png") == "on disk");
  CHECK(bytesOf("GameData/Tex/a.png") == "by path");
  CHECK(bytesOf("GameData/Other/a.png") == "by name");
  CHECK(bytesOf("GameData/Global/Sky/b.png") == "shortened");
  CHECK_FALSE(assets.resolve("GameData/b.png", PathUse::Surface));
  CHECK_FALSE(assets.resolve("GameData/Tex/a.png", PathUse::Heights));

  CHECK_FALSE(assets.isOutdated());
  folder.write("System/Data/more.pak", *writePackage({{"b.png", ""}}));
  CHECK(assets.isOutdated());
}

TEST_CASE("assets are outdated once a file that was asked for appears") {
  const test::TempFolder folder;
  const Path world = folder.write("GameData/Worlds/Gorge/World.ozone", "");
  const Assets assets{diskFiles(), locateWorld(*diskFiles(), world)};
  CHECK_FALSE(assets.resolve("GameData/late.png", PathUse::Surface));
  folder.write("GameData/other.png", "");
  CHECK_FALSE(assets.isOutdated());
  folder.write("GameData/late.png", "");
  CHECK(assets.isOutdated());
}

}  // namespace
}  // namespace oz
