#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/camera.hpp"
#include "system/files.hpp"

namespace oz::editor {

inline constexpr std::array kGridSteps{0.05, 0.1, 0.25, 0.5, 0.9, 1.0, 2.0, 4.0, 8.0};

// What is remembered about one world, outside its folder.
struct WorldSettings {
  std::map<std::string, Camera> bookmarks;  // by their digit
  std::string root;                         // for a world that lies under none

  bool operator==(const WorldSettings&) const = default;
};

// Sizes are in points.
struct Settings {
  double grid = 1;
  bool snapToFaces = true;
  bool fourViews = false;
  bool filledDrawings = true;
  bool playFullScreen = false;
  bool showRises = true;
  bool showHeadroom = true;
  bool showEntities = true;
  bool showSpawnView = false;
  bool showInfos = false;
  bool exactMovement = false;
  bool ignoreNpcs = false;
  bool returnAfterFall = true;
  bool playSounds = true;
  double flySpeed = 24;
  double uiScale = 0;  // 0 follows the display
  double windowWidth = 1440;
  double windowHeight = 900;
  double leftWidth = 236;
  double rightWidth = 320;
  double bottomHeight = 180;
  double viewSplitX = 0.5;  // the 3D view's shares of the four views' room
  double viewSplitY = 0.5;
  std::string gameProgram;
  std::vector<std::string> recent;              // the newest first
  std::map<std::string, std::string> keys;      // by action, where not the default; empty is no key
  std::map<std::string, WorldSettings> worlds;  // by file

  bool operator==(const Settings&) const = default;
};

struct LoadedSettings {
  Settings settings;
  std::string message;   // why the defaults are used, if there was a file
  bool mayWrite = true;  // not over a newer version's
};

// A damaged file is set aside.
LoadedSettings loadSettings(const Path& file);
// Writes what has changed since `known`, so that another editor's changes stay.
Result<void> saveSettings(const Settings& settings, const Settings& known, const Path& file);

void noteRecent(Settings& settings, const Path& world);

}  // namespace oz::editor
