#include "check/passes/fixing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "check/rules.hpp"

namespace oz::check {
namespace {

// Each round mends at least one fault of every line, and of every script.
constexpr int kMostFixRounds = 64;

constexpr auto kPasteRules = std::to_array<std::string_view>(
    {"utf16", "bom", "cr-only", "continuation", "unknown-keyword", "false-comment", "number-suffix",
     "number-skipped", "odd-character"});

// The fixes that can go in together: none touches a line that another touches or measured from.
class FixRound {
 public:
  bool take(const Finding& finding) {
    const Fix& fix = finding.fixes.front();
    if (fix.rewrite) return rewrites.try_emplace(fix.rewrite->file, fix.rewrite).second;
    if (rewritesWorld_ || touched_.contains(finding.other) ||
        touched_.contains(finding.place.item)) {
      return false;
    }
    for (const LineEdit& edit : fix.patch) {
      if (edit.action == LineEdit::Action::Rewrite && !patch.empty()) return false;
      if (edit.line && (touched_.contains(edit.line->id) || measured_.contains(edit.line->id))) {
        return false;
      }
    }
    for (const LineEdit& edit : fix.patch) {
      rewritesWorld_ = rewritesWorld_ || edit.action == LineEdit::Action::Rewrite;
      if (edit.line) touched_.insert(edit.line->id);
      patch.push_back(edit);
    }
    measured_.insert(finding.other);
    return true;
  }

  Patch patch;
  std::map<Path, std::shared_ptr<const FileRewrite>> rewrites;

 private:
  std::set<ItemId> touched_;
  std::set<ItemId> measured_;
  bool rewritesWorld_ = false;
};

// Tells a fix that was tried, and did not help, from a new one.
std::string attemptKey(const Finding& finding) {
  const Fix& fix = finding.fixes.front();
  std::string key = std::to_string(indexOf(finding.place.item)) + finding.place.file;
  key += finding.rule;
  key += fix.rewrite ? fix.rewrite->after : fix.patch.front().text;
  return key;
}

World withRewrites(const World& world, const std::vector<FileRewrite>& rewrites) {
  std::map<Path, std::string> files;
  for (const FileRewrite& rewrite : rewrites) files[rewrite.file] = rewrite.after;
  const Assets& assets = world.assets();
  return world.withAssets(std::make_shared<const Assets>(
                              memoryFiles(std::move(files), assets.source()), assets.place()),
                          world.profile());
}

void addRewrite(std::vector<FileRewrite>& rewrites, const FileRewrite& next) {
  const auto earlier = std::find_if(rewrites.begin(), rewrites.end(), [&](const FileRewrite& each) {
    return each.file == next.file;
  });
  if (earlier == rewrites.end()) {
    rewrites.push_back(next);
  } else {
    earlier->after = next.after;
  }
}

}  // namespace

FixResult fixAll(const World& world, const std::function<bool(const Finding&)>& wanted,
                 Routes routes) {
  FixResult result{world.document()};
  World current = world;
  Checker checker;
  std::set<std::string> attempts;
  for (int count = 0; count < kMostFixRounds; ++count) {
    checker.checkLocal(current);
    const ReportPtr report = checker.checkGlobal(routes);

    FixRound round;
    std::size_t taken = 0;
    for (const FindingPtr& finding : report->findings) {
      if (finding->fixes.empty() || !wanted(*finding)) continue;
      std::string key = attemptKey(*finding);
      if (attempts.contains(key) || !round.take(*finding)) continue;
      attempts.insert(std::move(key));
      ++taken;
    }
    if (taken == 0 || !applyPatch(result.document, round.patch)) break;
    result.fixed += taken;
    current = current.updated(result.document);
    for (const auto& entry : round.rewrites) addRewrite(result.rewrites, *entry.second);
    if (!round.rewrites.empty()) current = withRewrites(current, result.rewrites);
  }
  return result;
}

FixResult fixRules(const World& world, std::span<const std::string_view> rules) {
  return fixAll(
      world, [&](const Finding& finding) { return isAmong(rules, finding.rule); },
      std::ranges::any_of(rules, needsRoutes) ? Routes::Follow : Routes::Skip);
}

Result<void> writeRewrite(const FileRewrite& rewrite) {
  const Result<std::string> present = readFile(rewrite.file);
  if (!present) return present.error();
  if (*present != rewrite.before) {
    return fileError(rewrite.file, "it has changed since it was checked");
  }
  return writeFileAtomically(rewrite.file, rewrite.after);
}

std::string mendPastedText(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const auto isPasteSlip = [](const Finding& finding) {
    return isAmong(kPasteRules, finding.rule);
  };
  return fixAll(World{Document::parse(text)}, isPasteSlip).document.text();
}

}  // namespace oz::check
