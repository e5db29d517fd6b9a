#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/assets.hpp"
#include "format/ozls/events.hpp"
#include "format/ozls/program.hpp"

namespace oz {

struct ScriptFile {
  Path path;
  std::string bytes;
  Script script;
  bool inWorldFolder = false;
  std::vector<Program> programs;  // one for each of script.actions

  // Of two with one name, the last.
  const Program* program(std::string_view action) const;
};
ScriptFile makeScriptFile(Path path, std::string bytes, bool inWorldFolder = false);

// One run of an action.
struct ScriptCall {
  const Program* program = nullptr;
  int lineLimit = kEventLineLimit;
  bool isDirect = false;  // on the instance of the NPC or the held item, if there is one
};

// What the event runs, in order: its long action or else its short one, and then the short one if
// the game also calls that directly. Nothing, without a script.
std::vector<ScriptCall> callsOf(const ScriptFile* file, ScriptEvent event);

// The scripts that one world sees. A world outside GameData sees those under its own folder too, as
// it will once it is put into the game.
class Scripts {
 public:
  explicit Scripts(std::vector<ScriptFile> files);

  // The world's own first, then by path. Those that the game loses are included.
  const std::vector<ScriptFile>& files() const { return files_; }

  // These give only scripts that load. Without a type, any type will do.
  const ScriptFile* find(std::string_view name, std::string_view type = {}) const;
  std::vector<const ScriptFile*> ofType(std::string_view type) const;

 private:
  std::vector<ScriptFile> files_;
  std::multimap<std::string, std::size_t, std::less<>> byName_;
};

// Each is read once, and kept while its file stays as it is. One that cannot be read is empty.
const ScriptFile& scriptAt(const Assets& assets, const Path& file);
// Those of other worlds too.
const std::vector<const ScriptFile*>& everyScript(const Assets& assets);

// Read once; the reference lives as long as the assets.
const Scripts& scriptsOf(const Assets& assets);

struct Objective {
  std::string name;
  const ScriptFile* file = nullptr;  // without a script it counts as "kill 1"
  std::string type = "kill";  // any but kill and collect, or none, is advanced only by scripts
  std::string target;
  int count = 1;  // 0 never completes

  // Whether an NPC or a pickup of this type, as written, adds to it.
  bool counts(std::string_view entityType) const {
    return target.empty() || target == "*" || target == entityType;
  }
};

struct Mission {
  const ScriptFile* file = nullptr;
  std::vector<Objective> objectives;
  std::string next;       // a mission's name; may be empty
  std::string nextWorld;  // that mission's world; empty when it has no script
};

// The first mission whose `world` is this world's folder name.
std::optional<Mission> missionOf(const Assets& assets);
std::optional<Mission> missionOfWorld(const Assets& assets, std::string_view world);
std::optional<Mission> missionNamed(const Assets& assets, std::string_view name);

}  // namespace oz
