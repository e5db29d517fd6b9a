#pragma once

#include "assets/scripts.hpp"
#include "check/line_findings.hpp"
#include "check/probe.hpp"
#include "check/rules.hpp"

// The families of rules, one file each, in the order in which they run.
namespace oz::check {

// Line rules see one statement and the assets.
void checkTokens(LineFindings& notes);
void checkNumbers(LineFindings& notes);
void checkEntity(LineFindings& notes);
void checkSurfaces(LineFindings& notes);
void checkLooks(LineFindings& notes);
void checkAssets(LineFindings& notes);

// Parts of checkTokens and of checkLooks.
void checkSuffixes(LineFindings& notes, std::span<const Token> tokens);
void checkStrayTokens(LineFindings& notes, std::span<const Token> tokens);
void checkKeyValues(LineFindings& notes, std::span<const Token> tokens);
void checkTiling(LineFindings& notes, const Brush& brush);
void checkMeshTiling(LineFindings& notes, const Prop& prop);

// Neighbour rules also see what lies round the item. The headroom rule is in headroom.hpp.
void checkSteps(LineFindings& notes, Probe& probe);
void checkZFights(LineFindings& notes, Probe& probe);
void checkPlacement(LineFindings& notes, Probe& probe);
void checkCollisionTraps(LineFindings& notes, Probe& probe);

// World rules see everything, and run after each edit, in the global pass.
void checkText(const World& world, std::vector<Finding>& findings);
void checkWholeWorld(const World& world, std::vector<Finding>& findings);
void checkZones(const World& world, std::vector<Finding>& findings);
void checkAllCuts(const Solids& solids, std::vector<Finding>& findings);
void checkSpawns(const Solids& solids, std::vector<Finding>& findings);
void checkPatrols(const Solids& solids, std::vector<Finding>& findings);
void checkSharedAssets(const World& world, std::vector<Finding>& findings);
void checkReferences(const World& world, std::vector<Finding>& findings);

// Parts of checkText and of checkReferences.
void checkAllowComments(const World& world, std::vector<Finding>& findings);
void checkScripts(const World& world, std::span<const ScriptFile* const> files,
                  std::vector<Finding>& findings);

// Lines and definitions whose trap lies in how the game plays them.
void checkGameplay(const Solids& solids, std::vector<Finding>& findings);

void checkNpcFiles(const World& world, std::vector<Finding>& findings);

// The NPC or pickup types that the game has built in, and those that its files define.
struct KnownTypes {
  std::vector<std::string_view> names;
  bool areAllKnown = false;  // else the game's own definitions are not at hand
};
KnownTypes knownTypes(const Assets& assets, Kind kind);

// The tokens before a trailing comment, which the game does not have.
std::span<const Token> meantTokens(const Statement& statement, std::string_view line);

// The line with another value for a key, or in place of any other token.
std::string withValue(std::string line, const Token& token, std::string_view value);

// The line is continued by `\`, or is several lines ended by CR: its tokens are not what was meant.
bool isBrokenLine(std::string_view text);

// A thin, upright, scrolling box: a waterfall.
bool isWaterSheet(const Brush& brush);

// The numbers that a token was meant as, if the slip is plain: `3,5`, `(7)`, `1O`.
std::optional<std::string> mendedNumber(std::string_view token);

// "UNLIT and PAN_U"
std::string flagNames(std::uint32_t flags);

}  // namespace oz::check
