#include "check/passes/fixing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "check/passes/trials.hpp"
#include "check/rules.hpp"

namespace oz::check {
namespace {

constexpr auto kPasteRules = std::to_array<std::string_view>(
    {"utf16", "bom", "cr-only", "continuation", "unknown-keyword", "false-comment", "number-suffix",
     "number-skipped", "odd-character"});

Routes routesFor(const World& world, std::span<const std::string_view> rules) {
  const bool follows =
      world.ids().size() <= kMostItemsToTryInFull || std::ranges::any_of(rules, needsRoutes);
  return follows ? Routes::Follow : Routes::Skip;
}

// The same for one fix in two reports.
std::string keyOfFix(const Finding& finding, std::size_t choice) {
  const Vec3 at = finding.at.value_or(Vec3{0});
  const Place& place = finding.place;
  return fmt::format("{} {} {}:{}:{} {} {} {} {}", finding.rule, indexOf(place.item), place.file,
                     place.line, place.columns.begin, at.x, at.y, at.z,
                     finding.fixes[choice].description);
}

edit::Operation replayOf(const World& start, const edit::Change& change) {
  return
      [before = start.document(), change](edit::Change& draft, const World& world) -> Result<void> {
        if (!draft.document.since(before).empty())
          return Error{"The world was edited meanwhile, so nothing was fixed"};
        edit::Repair files;
        for (const auto& [path, bytes] : change.files)
          files.steps.emplace_back(edit::RewriteFile{path, bytes});
        Result<void> rewritten = edit::repair(draft, world, files);
        draft.document = change.document;
        draft.isVerbatim = true;  // each step has been settled already
        return rewritten;
      };
}

class FixAll {
 public:
  FixAll(const World& world, std::span<const std::string_view> rules, JobControl& control)
      : rules_{rules}, control_{control}, trials_{world, routesFor(world, rules), control} {}

  // A fix that does harm now may be sound once others are made, so the refused get another turn.
  FixResult run(const World& world) && {
    bool refusalsAreOld = false;
    while (!trials_.isOver()) {
      const std::vector<Attempt> attempts = nextAttempts();
      if (attempts.empty() && !std::exchange(refusalsAreOld, false)) break;
      if (attempts.empty()) refusals_.clear();
      // The first check of the world is a part of the wait too.
      constexpr float kFirstCheck = 0.2F;
      const auto done = static_cast<float>(result_.fixed + result_.left);
      control_.setProgress(
          std::lerp(kFirstCheck, 1.0F, done / (done + static_cast<float>(attempts.size() + 1))));
      const Verdicts verdicts = trials_.run(attempts);
      for (const auto& [attempt, reason] : verdicts.harmful)
        refusals_.emplace(keyOfFix(*attempt.finding, attempt.choice), reason);
      if (verdicts.sound.empty()) continue;
      trials_.keep();
      result_.fixed += verdicts.sound.size();
      refusalsAreOld = !refusals_.empty() && world.ids().size() <= kMostItemsToTryInFull;
    }
    if (const std::size_t untried = nextAttempts().size(); untried > 0) {
      result_.left += untried;
      result_.whyLeft = "There were too many to try in one go: fix again";
    }
    result_.triedRoutes = result_.fixed == 0 || routesFor(world, rules_) == Routes::Follow;
    result_.operation = replayOf(world, trials_.kept());
    return std::move(result_);
  }

 private:
  // It also counts the findings that have no fix left to try.
  std::vector<Attempt> nextAttempts() {
    std::vector<Attempt> attempts;
    result_.left = 0;
    const Routes routes = std::ranges::any_of(rules_, needsRoutes) ? Routes::Follow : Routes::Skip;
    for (const FindingPtr& finding : trials_.findings(routes)) {
      const bool isWanted =
          rules_.empty() ? finding->severity != Severity::Info : isAmong(rules_, finding->rule);
      if (!isWanted || finding->fixes.empty()) continue;
      const std::size_t count = finding->fixes.size();
      std::size_t choice = 0;
      while (choice < count && !refusals_.empty() && refusals_.contains(keyOfFix(*finding, choice)))
        ++choice;
      if (choice < count) {
        attempts.push_back({finding, choice});
      } else if (result_.left++ == 0) {
        result_.whyLeft = refusals_.at(keyOfFix(*finding, 0));
      }
    }
    return attempts;
  }

  std::span<const std::string_view> rules_;
  JobControl& control_;
  Trials trials_;
  std::unordered_map<std::string, std::string> refusals_;  // the reason, by fix
  FixResult result_;
};

std::vector<Attempt> untriedOf(std::span<const FindingPtr> findings, const TriedFixes& tried,
                               bool every) {
  std::vector<Attempt> attempts;
  for (const FindingPtr& finding : findings) {
    for (const std::size_t choice : tried.offered(*finding)) {
      const bool isNew = !tried.isSound.contains(keyOfFix(*finding, choice));
      if (isNew) attempts.push_back({finding, choice});
      if (isNew || !every) break;
    }
  }
  return attempts;
}

}  // namespace

std::string leftText(const FixResult& result) {
  std::string text;
  if (result.left > 0)
    text = fmt::format(", and {} left. {}", counted(result.left, "finding"), result.whyLeft);
  if (!result.triedRoutes) text += ". The world is too large to try what each fix does to routes";
  return text;
}

FixResult fixRules(const World& world, std::span<const std::string_view> rules,
                   JobControl& control) {
  return FixAll{world, rules, control}.run(world);
}

FixResult fixRules(const World& world, std::span<const std::string_view> rules) {
  JobControl control;
  return fixRules(world, rules, control);
}

FixResult fixOne(const World& world, const FindingPtr& finding,
                 std::span<const std::size_t> choices, JobControl& control) {
  Trials trials{world, routesFor(world, std::array{finding->rule}), control};
  std::string firstReason;
  for (const std::size_t choice : choices) {
    const Verdicts verdicts = trials.run(std::array{Attempt{finding, choice}});
    if (firstReason.empty() && !verdicts.harmful.empty())
      firstReason = verdicts.harmful.front().reason;
    if (verdicts.sound.empty()) continue;
    return {.operation =
                [finding, choice](edit::Change& draft, const World& now) {
                  return edit::repair(draft, now, finding->fixes[choice].repair);
                },
            .fixed = 1,
            .description = finding->fixes[choice].description};
  }
  return {.left = 1, .whyLeft = firstReason};
}

std::vector<std::size_t> TriedFixes::offered(const Finding& finding) const {
  std::vector<std::size_t> choices;
  for (std::size_t choice = 0; choice < finding.fixes.size(); ++choice) {
    if (finding.fixes[choice].isFallback && !choices.empty()) continue;
    const auto verdict = isSound.find(keyOfFix(finding, choice));
    if (verdict == isSound.end() || verdict->second) choices.push_back(choice);
  }
  return choices;
}

TriedFixes tryFixes(const World& world, TrialScope scope, const JobControl& control) {
  TriedFixes tried;
  if (world.ids().size() > kMostItemsToTryInFull) return tried;
  Trials trials{world, scope.routes, control};
  FindingList findings = trials.findings(scope.routes);
  std::erase_if(findings, [&](const FindingPtr& each) { return each->severity > scope.mildest; });
  while (!trials.isOver()) {
    const std::vector<Attempt> attempts = untriedOf(findings, tried, scope.everyChoice);
    if (attempts.empty()) break;
    const Verdicts verdicts = trials.run(attempts);
    for (const Attempt& sound : verdicts.sound)
      tried.isSound[keyOfFix(*sound.finding, sound.choice)] = true;
    for (const auto& [harmful, reason] : verdicts.harmful)
      tried.isSound[keyOfFix(*harmful.finding, harmful.choice)] = false;
  }
  return tried;
}

FindingList withOfferedFixes(FindingList findings, const TriedFixes& tried) {
  if (tried.isSound.empty()) return findings;
  for (FindingPtr& finding : findings) {
    const std::vector<std::size_t> choices = tried.offered(*finding);
    if (choices.size() == finding->fixes.size()) continue;
    Finding sifted = *finding;
    sifted.fixes.clear();
    for (const std::size_t choice : choices) sifted.fixes.push_back(finding->fixes[choice]);
    finding = std::make_shared<const Finding>(std::move(sifted));
  }
  return findings;
}

std::string mendPastedText(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const World world{Document::parse(text)};
  const Result<edit::Change> mended = edit::apply(world, fixRules(world, kPasteRules).operation);
  return mended ? mended->document.text() : std::string{text};
}

}  // namespace oz::check
