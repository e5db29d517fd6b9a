#pragma once

#include <array>
#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "format/ozls/program.hpp"

// Runs one action. It knows nothing of the game: what the action asks for comes back as a value.
namespace oz {

struct ScriptVariable {
  double value = 0;
  bool isFloat = false;

  auto operator<=>(const ScriptVariable&) const = default;
};

// What belongs to one instance of one script.
struct ScriptMemory {
  std::map<std::string, ScriptVariable, std::less<>> variables;
  std::array<int, kScriptFlags> flags{};

  bool operator==(const ScriptMemory&) const = default;
};

using WorldFlags = std::map<std::string, int, std::less<>>;  // one that is missing is 0
using NamedStats = std::map<std::string, float, std::less<>>;

// What an action can read, and cannot change while it runs. What is left out reads as 0.
struct ScriptView {
  const WorldFlags* worldFlags = nullptr;
  const NamedStats* playerStats = nullptr;
  const NamedStats* heldItemStats = nullptr;
};

// Of a player stat, or of an objective's count.
struct NamedChange {
  std::string name;
  Arithmetic how = Arithmetic::Set;
  float value = 0;
};
// Dividing by 0 gives 0. The result is always finite.
double calculate(double left, Arithmetic how, double right);

struct ScriptSpawn {
  std::string type;
  Vec3 point{0};
  float respawnSeconds = 0;
};

struct AirEffects {
  std::optional<Vec4> fog;  // the colour, then the density
  std::optional<Vec3> ambient;
  std::optional<std::string> skybox;
  bool restoresFog = false;  // a set_ beats a restore_
  bool restoresAmbient = false;
  bool restoresSkybox = false;
};

struct AreaDamage {
  float radius = 0;
  float amount = 0;
};

struct ScriptShot {
  float speed = 0;
  float damage = 0;
  float seconds = 0;
};

// What one run asks of the game. Where there is room for only one, it is the last. Points are in
// the world file's order: x, y, height.
struct Effects {
  std::optional<std::string> message;  // as written; see shownMessage
  std::optional<std::string> sound;
  AirEffects air;
  std::vector<NamedChange> stats;  // in order: playerstat, give_xp, and heal and damage as "health"
  float damage = 0;                // the sum of the damage commands, which are in `stats` too
  WorldFlags worldFlags;
  std::vector<NamedChange> objectives;
  std::optional<ScriptSpawn> npc;
  std::optional<ScriptSpawn> pickup;
  std::vector<std::string> grants;
  std::optional<Vec3> teleport;  // the eye
  std::optional<std::string> world;
  std::vector<AreaDamage> areaDamage;
  std::vector<ScriptShot> shots;
  std::optional<float> cooldown;
  bool consumes = false;

  // Places in the program.
  std::vector<std::size_t> ran;  // commands, but not those that touch only the script's memory
  std::vector<std::size_t> flagsRead;  // each get_worldflag
  std::vector<std::size_t> skipped;    // lines that the game does not understand
  std::optional<std::size_t> cutAt;    // the first that the line limit dropped
  std::optional<std::size_t> crashAt;  // the game would crash here; the run stops
};

Effects runProgram(const Program& program, ScriptMemory& memory, const ScriptView& view,
                   int lineLimit);

}  // namespace oz
