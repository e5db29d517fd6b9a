// Findings as diagnostics, and their fixes as code actions.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/passes/trials.hpp"
#include "check/rules.hpp"
#include "lsp/answers.hpp"

namespace oz::lsp {
namespace {

// Editors crawl under more.
constexpr std::size_t kMostDiagnostics = 2000;

Json diagnosticOf(const language::Problem& problem, const Positions& positions) {
  // An info is a hint, which editors show quietly.
  constexpr std::array kSeverityCodes{1, 2, 4};
  const check::Finding& finding = *problem.finding;
  return {{"range", positions.toJson(problem.range)},
          {"severity", kSeverityCodes[static_cast<std::size_t>(finding.severity)]},
          {"code", finding.rule},
          {"source", "worldcheck"},
          {"message", printable(finding.message)}};
}

// Null where the change does more than edit texts that exist.
Json workspaceEditOf(const World& world, const edit::Operation& operation, Files& files) {
  const Result<edit::Change> change = edit::apply(world, operation);
  if (!change) return nullptr;
  Json changes = Json::object();
  const auto add = [&](const Path& file, std::string_view later) {
    changes[files.uriOf(file)] = files.positionsIn(file).editsTo(later);
  };
  if (!change->document.since(world.document()).empty())
    add(world.assets().place().file, change->document.text());
  for (const auto& [file, bytes] : change->files) {
    if (!bytes.before || !bytes.after || bytes.before->find('\0') != std::string::npos)
      return nullptr;
    add(file, *bytes.after);
  }
  return {{"changes", std::move(changes)}};
}

class ActionMaker {
 public:
  ActionMaker(language::Text text, Files files, const JobControl& control)
      : text_{std::move(text)}, files_{std::move(files)}, control_{control} {}

  Json actionsFor(const std::vector<language::Problem>& problems) && {
    for (const language::Problem& problem : problems) addFixes(problem);
    for (const language::Problem& problem : problems) {
      if (problem.finding->severity == check::Severity::Error) continue;
      add(problem, fmt::format("Allow {} here", problem.finding->rule), false,
          check::allowRepair(text_.world(), *problem.finding));
    }
    return std::move(actions_);
  }

 private:
  bool isSound(const check::Attempt& attempt) {
    const bool needsRoutes = check::needsRoutes(attempt.finding->rule);
    std::optional<check::Trials>& trials = needsRoutes ? withRoutes_ : withoutRoutes_;
    if (!trials)
      trials.emplace(text_.world(), needsRoutes ? check::Routes::Follow : check::Routes::Skip,
                     control_);
    return !trials->run(std::array{attempt}).sound.empty();
  }

  void addFixes(const language::Problem& problem) {
    const std::size_t before = actions_.size();
    const std::vector<check::Fix>& fixes = problem.finding->fixes;
    for (std::size_t choice = 0; choice < fixes.size() && !control_.cancelled(); ++choice) {
      const bool isFirst = actions_.size() == before;
      if ((isFirst || !fixes[choice].isFallback) && isSound({problem.finding, choice}))
        add(problem, fixes[choice].description, isFirst, fixes[choice].repair);
    }
  }

  void add(const language::Problem& problem, std::string_view title, bool isPreferred,
           const edit::Repair& repair) {
    const auto operation = [&](edit::Change& draft, const World& world) {
      return edit::repair(draft, world, repair);
    };
    Json edit = workspaceEditOf(text_.world(), operation, files_);
    const auto isSame = [&](const Json& action) { return action.at("edit") == edit; };
    if (edit.is_null() || std::any_of(actions_.begin(), actions_.end(), isSame)) return;
    actions_.push_back(
        {{"title", printable(title)},
         {"kind", "quickfix"},
         {"isPreferred", isPreferred},
         {"diagnostics", Json::array({diagnosticOf(problem, files_.positionsIn(text_.file()))})},
         {"edit", std::move(edit)}});
  }

  language::Text text_;
  Files files_;
  const JobControl& control_;
  std::optional<check::Trials> withRoutes_;
  std::optional<check::Trials> withoutRoutes_;
  Json actions_ = Json::array();
};

}  // namespace

Json diagnosticsOf(std::vector<language::Problem> problems, const Positions& positions) {
  if (problems.size() > kMostDiagnostics) {
    std::ranges::stable_sort(problems, {},
                             [](const language::Problem& each) { return each.finding->severity; });
    const check::Finding rest{
        .rule = "check-incomplete",
        .message = fmt::format("{} more findings are not shown. worldcheck -v lists them all",
                               problems.size() - kMostDiagnostics)};
    problems.resize(kMostDiagnostics);
    problems.push_back({{}, std::make_shared<const check::Finding>(rest)});
  }
  Json list = Json::array();
  for (const language::Problem& problem : problems)
    list.push_back(diagnosticOf(problem, positions));
  return list;
}

Job<Json>::Work codeActionsFor(Question& question) {
  // Each is a check of the world, and a menu of more would help nobody.
  constexpr std::size_t kMostTried = 20;
  const language::Range asked = question.positions().rangeOf(question.params.at("range"));
  std::vector<language::Problem> problems = problemsIn(question.text, question.findings);
  std::erase_if(problems, [&](const language::Problem& each) {
    return each.range.end.line < asked.begin.line || each.range.begin.line > asked.end.line;
  });
  problems.resize(std::min(problems.size(), kMostTried));
  return [text = question.text, files = question.files, problems](JobControl& control) {
    return Result<Json>{ActionMaker{text, files, control}.actionsFor(problems)};
  };
}

}  // namespace oz::lsp
