#pragma once

#include <map>

#include <set>
#include "check/families.hpp"

// What the files of script rules share.
namespace oz::check {

// Writes the findings about one script, each at its line and columns.
class ScriptFindings {
 public:
  ScriptFindings(const World& world, const ScriptFile& file, std::vector<Finding>& findings);

  const World& world() const { return world_; }
  const Assets& assets() const { return world_.assets(); }
  const ScriptFile& file() const { return file_; }
  const Script& script() const { return file_.script; }
  std::string_view text(ByteRange range) const { return range.in(file_.bytes); }
  // A line break, and the indent of the line that holds this byte.
  std::string newLineAt(std::size_t offset) const;

  void add(ByteRange range, std::string_view rule, Severity severity, std::string message);
  void warn(ByteRange range, std::string_view rule, std::string message);
  void info(ByteRange range, std::string_view rule, std::string message);

  // These give the latest finding a fix.
  void fix(std::string description, ByteRange range, std::string_view replacement);
  void rewrite(std::string description, std::string bytes);
  void offer(Fix fix);
  // A warning whose cure, if one is known, is another word in the same place.
  void warnOfSlip(ByteRange range, std::string_view rule, const std::string& message,
                  std::optional<std::string_view> meant, Severity severity = Severity::Warning);

  // No more are taken, so a costly search may as well stop.
  bool isFull() const;
  std::size_t warnings() const { return warnings_; }

 private:
  const World& world_;
  const ScriptFile& file_;
  std::vector<Finding>& findings_;
  std::vector<std::size_t> lineStarts_{0};
  FileBytes shared_;
  std::size_t count_ = 0;
  std::size_t warnings_ = 0;
  bool takesFixes_ = false;
};

// One line of an action, as written and as the game takes it.
struct ScriptLine {
  const ScriptAction& action;
  const ScriptCommand& command;
  const Instruction& instruction;
};
std::vector<ScriptLine> linesOf(const ScriptFile& file, const ScriptAction& action);
std::vector<ScriptLine> linesOf(const ScriptFile& file);

// Every `$name` that the instruction reads.
std::vector<const Operand*> operandsOf(const Instruction& instruction);

// What all scripts of the game root do between them, in whatever world.
struct ScriptFacts {
  using Words = std::set<std::string_view>;
  Words flagsSet;  // to something other than 0
  Words flagsRead;
  Words stats;  // that `$name` can read
  Words objectivesAdvanced;
};
const ScriptFacts& scriptFacts(const Assets& assets);

// The zones, triggers, pickups and NPCs whose events go to each script, by its name.
using ScriptUsers = std::map<std::string_view, std::vector<const Item*>>;
ScriptUsers scriptUsers(const World& world);

// It is an NPC's or a held item's, which keeps its memory and gets on_tick from the start.
bool hasOwnInstance(const Script& script);

// In the order in which they run.
void checkReading(ScriptFindings& notes);
void checkScriptValues(ScriptFindings& notes);
void checkBranches(ScriptFindings& notes, const ScriptAction& action);
void checkCondition(ScriptFindings& notes, const ScriptLine& line);
void checkScriptLine(ScriptFindings& notes, const ScriptLine& line);
void checkTarget(ScriptFindings& notes, const ScriptLine& line, const ScriptUsers& users);
void checkFlow(ScriptFindings& notes, const ScriptAction& action);
void checkVariables(ScriptFindings& notes);
void checkEvents(ScriptFindings& notes, std::span<const Item* const> users);
void checkTicking(ScriptFindings& notes, std::span<const Item* const> users);

// A file that the script names, from the game root. `range` holds the path with its quotes, and
// `ending` is what the game appends.
void checkScriptPath(ScriptFindings& notes, ByteRange range, std::string_view path,
                     std::string_view ending = {});

}  // namespace oz::check
