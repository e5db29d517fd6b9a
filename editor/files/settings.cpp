#include "files/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "system/file_lock.hpp"

namespace oz::editor {
namespace {

using nlohmann::json;

constexpr int kSettingsVersion = 1;
constexpr std::size_t kMostRecent = 10;

struct SwitchField {
  const char* name;
  bool Settings::*field;
};

struct NumberField {
  const char* name;
  double Settings::*field;
  double least;
  double most;
};

constexpr std::array kSwitchFields{
    SwitchField{"snap_to_faces", &Settings::snapToFaces},
    SwitchField{"four_views", &Settings::fourViews},
    SwitchField{"filled_drawings", &Settings::filledDrawings},
    SwitchField{"play_full_screen", &Settings::playFullScreen},
    SwitchField{"show_rises", &Settings::showRises},
    SwitchField{"show_headroom", &Settings::showHeadroom},
    SwitchField{"show_entities", &Settings::showEntities},
    SwitchField{"show_spawn_view", &Settings::showSpawnView},
    SwitchField{"show_infos", &Settings::showInfos},
    SwitchField{"exact_movement", &Settings::exactMovement},
    SwitchField{"ignore_npcs", &Settings::ignoreNpcs},
    SwitchField{"return_after_fall", &Settings::returnAfterFall},
    SwitchField{"play_sounds", &Settings::playSounds},
};

constexpr std::array kNumberFields{
    NumberField{"grid", &Settings::grid, kGridSteps.front(), kGridSteps.back()},
    NumberField{"fly_speed", &Settings::flySpeed, 1, 1000},
    NumberField{"ui_scale", &Settings::uiScale, 0, 4},
    NumberField{"window_width", &Settings::windowWidth, 640, 16384},
    NumberField{"window_height", &Settings::windowHeight, 480, 16384},
    NumberField{"left_width", &Settings::leftWidth, 100, 4000},
    NumberField{"right_width", &Settings::rightWidth, 100, 4000},
    NumberField{"bottom_height", &Settings::bottomHeight, 30, 4000},
    NumberField{"view_split_x", &Settings::viewSplitX, 0, 1},
    NumberField{"view_split_y", &Settings::viewSplitY, 0, 1},
};

WorldSettings worldFromJson(const json& object) {
  WorldSettings world{.root = object.value("root", "")};
  for (const auto& [digit, values] :
       object.value("bookmarks", std::map<std::string, std::array<float, 5>>{})) {
    world.bookmarks[digit] = {{values[0], values[1], values[2]}, values[3], values[4]};
  }
  return world;
}

// A key that is missing keeps its default, so files of earlier releases open whole.
Settings settingsFromJson(const json& root) {
  Settings settings;
  for (const SwitchField& entry : kSwitchFields)
    settings.*entry.field = root.value(entry.name, settings.*entry.field);
  for (const NumberField& entry : kNumberFields) {
    settings.*entry.field =
        std::clamp(root.value(entry.name, settings.*entry.field), entry.least, entry.most);
  }
  settings.gameProgram = root.value("game_program", "");
  settings.recent = root.value("recent", settings.recent);
  settings.keys = root.value("keys", settings.keys);
  for (const auto& [file, world] : root.value("worlds", json::object_t{}))
    settings.worlds[file] = worldFromJson(world);
  return settings;
}

json settingsToJson(const Settings& settings) {
  json root{{"version", kSettingsVersion},
            {"game_program", settings.gameProgram},
            {"recent", settings.recent},
            {"keys", settings.keys},
            {"worlds", json::object()}};
  for (const SwitchField& entry : kSwitchFields) root[entry.name] = settings.*entry.field;
  for (const NumberField& entry : kNumberFields) root[entry.name] = settings.*entry.field;
  for (const auto& [file, world] : settings.worlds) {
    json& object = root["worlds"][file];
    object["root"] = world.root;
    for (const auto& [digit, camera] : world.bookmarks) {
      object["bookmarks"][digit] = {camera.eye.x, camera.eye.y, camera.eye.z, camera.yaw,
                                    camera.pitch};
    }
  }
  return root;
}

// What differs between `before` and `after` is written into `stored`, and all else stays.
void takeChanges(json& stored, const json& before, const json& after) {
  if (!stored.is_object()) stored = json::object();
  for (const auto& [key, value] : before.items()) {
    if (!after.contains(key)) stored.erase(key);
  }
  for (const auto& [key, value] : after.items()) {
    if (before.contains(key) && before[key] == value) continue;
    if (value.is_object()) {
      takeChanges(stored[key], before.value(key, json::object()), value);
    } else {
      stored[key] = value;
    }
  }
}

// Ours, with those that another editor has opened since after our newest.
std::vector<std::string> joinedRecent(const Settings& settings, const Settings& known,
                                      const json& theirs) {
  std::vector<std::string> recent = settings.recent;
  std::size_t place = std::min<std::size_t>(1, recent.size());
  for (const json& world : theirs) {
    if (!world.is_string()) continue;
    const auto& file = world.get_ref<const std::string&>();
    if (std::ranges::count(recent, file) + std::ranges::count(known.recent, file) == 0)
      recent.insert(recent.begin() + static_cast<std::ptrdiff_t>(place++), file);
  }
  recent.resize(std::min(recent.size(), kMostRecent));
  return recent;
}

}  // namespace

LoadedSettings loadSettings(const Path& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return {};
  const Result<std::string> bytes = readFile(file);
  if (!bytes)
    return {.message = bytes.error().message + ". The default settings are used.",
            .mayWrite = false};
  const std::string name = printable(pathText(file));
  try {
    const json root = json::parse(*bytes);
    if (root.at("version").get<int>() <= kSettingsVersion) return {settingsFromJson(root)};
    return {
        .message =
            name +
            ": was written by a newer OzEdit, and is left as it is. The default settings are used.",
        .mayWrite = false};
  } catch (const json::exception& error) {
    const Path aside = Path{file} += ".damaged";
    std::filesystem::rename(file, aside, ignored);
    const std::string_view what = error.what();
    return {.message = fmt::format(
                "{}: is damaged ({}), and was set aside as {}. The default settings are used.",
                name, printable(what.substr(what.find(' ') + 1, 120)),
                printable(pathText(aside.filename())))};
  }
}

Result<void> saveSettings(const Settings& settings, const Settings& known, const Path& file) {
  const std::optional<FileLock> turn = FileLock::takeInTurn(Path{file} += ".lock");
  json stored = json::parse(readFile(file).value_or(""), nullptr, false);
  if (!stored.is_object()) stored = settingsToJson(known);
  if (stored["version"] > kSettingsVersion) return fileError(file, "was written by a newer OzEdit");
  const json theirRecent = stored["recent"];
  takeChanges(stored, settingsToJson(known), settingsToJson(settings));
  if (settings.recent != known.recent)
    stored["recent"] = joinedRecent(settings, known, theirRecent);
  stored["version"] = kSettingsVersion;
  return writeFileAtomically(file,
                             stored.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

void noteRecent(Settings& settings, const Path& world) {
  std::erase(settings.recent, pathText(world));
  settings.recent.insert(settings.recent.begin(), pathText(world));
  settings.recent.resize(std::min(settings.recent.size(), kMostRecent));
}

}  // namespace oz::editor
