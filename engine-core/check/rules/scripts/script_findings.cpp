#include "check/rules/scripts/script_findings.hpp"

#include <algorithm>

#include "base/lfs.hpp"
#include "base/text.hpp"
#include "format/compare/markers.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::check {
namespace {

// Past the first, only errors are kept.
constexpr std::size_t kMostScriptFindings = 300;
constexpr std::size_t kMostWithScriptErrors = 400;
// Each fix holds the whole file.
constexpr std::size_t kLargestScriptWithFixes = std::size_t{256} << 10U;

void addOperands(std::vector<const Operand*>& operands, const Condition& condition) {
  operands.insert(operands.end(), {&condition.left, &condition.right});
  for (const Condition& part : condition.parts) addOperands(operands, part);
}

ScriptFacts gatherFacts(const Assets& assets) {
  ScriptFacts facts{
      .stats = {"health", "max_health", "mana", "psychic_energy", "level", "xp", "ammo"}};
  for (const ScriptFile* file : everyScript(assets)) {
    for (const ScriptValue& stat : file->script.stats) {
      if (hasOwnInstance(file->script) || file->script.name == "Player")
        facts.stats.insert(stat.key);
    }
    for (const auto& [action, command, instruction] : linesOf(*file)) {
      const Verb verb = instruction.verb;
      // A faulty line has a finding of its own.
      const bool isZero = instruction.op == Instruction::Op::Command && instruction.numbers[0] == 0;
      const std::string_view name = unquoted(instruction.text);
      if (verb == Verb::SetWorldFlag && !isZero) facts.flagsSet.insert(name);
      if (verb == Verb::GetWorldFlag) facts.flagsRead.insert(name);
      if (verb == Verb::PlayerStat) facts.stats.insert(name);
      if (verb == Verb::Objective) facts.objectivesAdvanced.insert(name);
    }
  }
  return facts;
}

// Both sides' lines are there, so all else that could be said would be beside the point.
bool checkConflict(ScriptFindings& notes) {
  const std::string_view bytes = notes.file().bytes;
  bool isOpen = false;
  bool any = false;
  for (const std::string_view line : split(bytes, '\n')) {
    if (!isConflictMarker(line)) continue;
    const auto begin = static_cast<std::size_t>(line.data() - bytes.data());
    if (!std::exchange(isOpen, !line.starts_with('>'))) {
      notes.add(
          {begin, begin + trim(line).size()}, "merge-conflict", Severity::Error,
          "A merge conflict is left here, and the game reads both sides. Keep one, and remove "
          "the markers");
    }
    any = true;
  }
  return any;
}

void checkOneScript(ScriptFindings& notes, const ScriptUsers& users) {
  const Script& script = notes.script();
  if (isLfsPointer(notes.file().bytes))
    return notes.warn({}, "lfs-pointer",
                      fmt::format("The game loses this script: {}", kUnfetchedLfs));
  if (checkConflict(notes)) return;
  checkReading(notes);
  checkScriptValues(notes);
  // Past a brace that is never closed, nothing is where it was meant to be.
  if (std::ranges::count(script.losses, ScriptLoss::Reason::Unclosed, &ScriptLoss::reason) > 0)
    return;
  const std::size_t atStart = notes.warnings();
  for (const ScriptAction& action : script.actions) {
    const std::size_t before = notes.warnings();
    checkBranches(notes, action);
    for (const ScriptLine& line : linesOf(notes.file(), action)) {
      if (notes.isFull() && line.instruction.verb != Verb::Msg) continue;
      const std::size_t beforeLine = notes.warnings();
      checkScriptLine(notes, line);
      if (notes.warnings() == beforeLine || line.instruction.op == Instruction::Op::Unknown)
        checkTarget(notes, line, users);
    }
    // The flow of lines that are misread is not the one that was meant.
    if (notes.warnings() == before && !notes.isFull()) checkFlow(notes, action);
  }
  if (notes.isFull()) return;
  const auto found = users.find(script.name);
  const auto own = found == users.end() ? std::span<const Item* const>{} : std::span{found->second};
  const bool readsAsMeant = notes.warnings() == atStart;
  checkEvents(notes, own);
  if (readsAsMeant) checkVariables(notes);
  checkTicking(notes, own);
}

}  // namespace

ScriptFindings::ScriptFindings(const World& world, const ScriptFile& file,
                               std::vector<Finding>& findings)
    : world_{world}, file_{file}, findings_{findings} {
  const std::string& bytes = file.bytes;
  for (std::size_t at = bytes.find('\n'); at != bytes.npos; at = bytes.find('\n', at + 1))
    lineStarts_.push_back(at + 1);
}

std::string ScriptFindings::newLineAt(std::size_t offset) const {
  const std::size_t start = *std::prev(std::ranges::upper_bound(lineStarts_, offset));
  const std::string_view line = text({start, offset});
  const bool crlf = start > 1 && file_.bytes[start - 2] == '\r';
  return std::string{crlf ? "\r\n" : "\n"}.append(line.substr(0, line.find_first_not_of(" \t")));
}

bool ScriptFindings::isFull() const {
  return count_ > kMostScriptFindings;
}

void ScriptFindings::add(ByteRange range, std::string_view rule, Severity severity,
                         std::string message) {
  const bool isAboutReading = isMisreading(rule) && rule.starts_with("script-");
  if (severity != Severity::Info && isAboutReading) ++warnings_;
  takesFixes_ = false;
  if (isFull() && (severity != Severity::Error || count_ > kMostWithScriptErrors)) return;
  if (count_++ == kMostScriptFindings) {
    rule = "check-incomplete";
    severity = std::min(severity, Severity::Warning);
    message = "This script has too many findings to list. Mend those above, and check it again";
  }
  const auto next = std::ranges::upper_bound(lineStarts_, range.begin);
  const std::size_t start = *std::prev(next);
  const std::size_t end = std::min(range.end, next == lineStarts_.end() ? range.end : *next - 1);
  findings_.push_back({.rule = rule,
                       .severity = severity,
                       .place = {.file = pathText(file_.path),
                                 .line = static_cast<int>(next - lineStarts_.begin()),
                                 .columns = {static_cast<std::uint32_t>(range.begin - start),
                                             static_cast<std::uint32_t>(end - start)}},
                       .message = message});
  findings_.back().cause = std::move(message);
  takesFixes_ = !isFull() && (count_ == 1 || file_.bytes.size() <= kLargestScriptWithFixes);
}

void ScriptFindings::warn(ByteRange range, std::string_view rule, std::string message) {
  add(range, rule, Severity::Warning, std::move(message));
}

void ScriptFindings::info(ByteRange range, std::string_view rule, std::string message) {
  add(range, rule, Severity::Info, std::move(message));
}

void ScriptFindings::offer(Fix fix) {
  if (takesFixes_) findings_.back().fixes.push_back(std::move(fix));
}

void ScriptFindings::rewrite(std::string description, std::string bytes) {
  if (!takesFixes_ || bytes == file_.bytes) return;
  if (!shared_) shared_ = sharedBytes(file_.bytes);
  const edit::RewriteFile step{file_.path, {shared_, sharedBytes(std::move(bytes))}};
  offer({std::move(description), {{step}}});
}

void ScriptFindings::fix(std::string description, ByteRange range, std::string_view replacement) {
  if (!takesFixes_) return;
  rewrite(std::move(description),
          std::string{file_.bytes}.replace(range.begin, range.end - range.begin, replacement));
}

void ScriptFindings::warnOfSlip(ByteRange range, std::string_view rule, const std::string& message,
                                std::optional<std::string_view> meant, Severity severity) {
  if (!meant) return add(range, rule, severity, message);
  add(range, rule, severity, fmt::format("{}. Write {}", message, excerpt(*meant)));
  fix(fmt::format("Write {}", excerpt(*meant)), range, *meant);
}

std::vector<ScriptLine> linesOf(const ScriptFile& file, const ScriptAction& action) {
  std::vector<ScriptLine> lines;
  const auto place = static_cast<std::size_t>(&action - file.script.actions.data());
  for (const Instruction& instruction : file.programs[place].instructions)
    lines.push_back({action, action.commands[instruction.command], instruction});
  return lines;
}

std::vector<ScriptLine> linesOf(const ScriptFile& file) {
  std::vector<ScriptLine> lines;
  for (const ScriptAction& action : file.script.actions) {
    for (const ScriptLine& line : linesOf(file, action)) lines.push_back(line);
  }
  return lines;
}

std::vector<const Operand*> operandsOf(const Instruction& instruction) {
  std::vector<const Operand*> operands{&instruction.left, &instruction.right};
  addOperands(operands, instruction.condition);
  std::erase_if(operands, [](const Operand* operand) { return operand->name.empty(); });
  return operands;
}

const ScriptFacts& scriptFacts(const Assets& assets) {
  return assets.remember<ScriptFacts>("check:script facts", [&] { return gatherFacts(assets); });
}

ScriptUsers scriptUsers(const World& world) {
  const std::vector<ScriptFile>& files = scriptsOf(world.assets()).files();
  // Finding an unnamed zone's name costs as much as there are zones.
  const bool servesUnnamed = std::ranges::any_of(
      files, [](const ScriptFile& file) { return file.script.name.starts_with("zone_"); });
  ScriptUsers users;
  for (const Kind kind : {Kind::Zone, Kind::Trigger, Kind::Pickup, Kind::Npc}) {
    for (const ItemId id : files.empty() ? std::span<const ItemId>{} : world.ids(kind)) {
      const Item& item = *world.find(id);
      if (item.as<Zone>() && item.as<Zone>()->name.empty() && !servesUnnamed) continue;
      if (const ScriptFile* file = handlerOf(world, item))
        users[file->script.name].push_back(&item);
    }
  }
  return users;
}

bool hasOwnInstance(const Script& script) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"pawn", "weapon", "armor", "consumable", "upgrade", "projectile", "spell", "skill"});
  return isAmong(kTypes, script.type);
}

void checkScripts(const World& world, std::span<const ScriptFile* const> files,
                  std::vector<Finding>& findings) {
  const ScriptUsers users = files.empty() ? ScriptUsers{} : scriptUsers(world);
  for (const ScriptFile* file : files) {
    const std::ptrdiff_t first = std::ssize(findings);
    ScriptFindings notes{world, *file, findings};
    checkOneScript(notes, users);
    std::stable_sort(
        findings.begin() + first, findings.end(),
        [](const Finding& a, const Finding& b) { return a.place.line < b.place.line; });
  }
}

}  // namespace oz::check
