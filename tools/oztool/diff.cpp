#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "assets/sources/git_history.hpp"
#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "check/passes/new_findings.hpp"
#include "format/numbers.hpp"
#include "geometry/framing.hpp"
#include "render/gl/context.hpp"
#include "scene/change_overlays.hpp"
#include "system/progress_line.hpp"
#include "system/writing.hpp"
#include "team.hpp"

namespace oz::tool {
namespace {

using DiffJson = nlohmann::ordered_json;

struct WorldPair {
  World before;
  World after;
};

std::optional<Path> rootOf(const DiffArguments& arguments) {
  return arguments.root.empty() ? std::nullopt : std::optional{pathFromText(arguments.root)};
}

bool isOnDisk(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::exists(pathFromText(name), ignored);
}

// A world on disk; COMMIT:PATH; or a COMMIT, for the world at `usualPath` as it was then.
Result<World> openVersion(const std::string& name, const std::string& usualPath,
                          const std::optional<Path>& root) {
  const std::size_t colon = name.find(':');
  const Path path = pathFromText(colon == name.npos ? usualPath : name.substr(colon + 1));
  Path folder = absolutePath(path);
  while (folder.has_relative_path() && diskFiles()->list(folder).empty())
    folder = folder.parent_path();
  const Result<Path> top = isOnDisk(name) ? Result<Path>{Error{}} : gitTop(folder);
  const std::optional<std::string> commit =
      top ? findCommit(*top, name.substr(0, colon)) : std::nullopt;
  if (!commit) return loadWorld(pathFromText(name), root);
  const Result<GitTree> tree = readGitCommit(*top, *commit);
  if (!tree) return tree.error();
  // A world that the commit lacks is all new.
  const Path file = locateWorld(*diskFiles(), path).file;
  if (colon == name.npos && diskFiles()->isFile(file) && !tree->files->isFile(file)) return World{};
  return loadWorld(path, root, tree->files);
}

// Git gives the path, and for each side a copy, its blob and its mode.
Result<World> openGitCopy(const std::string& path, const std::string& copy,
                          const std::string& blob) {
  if (copy == "/dev/null") return World{};
  const Result<std::string> bytes = readFile(pathFromText(copy));
  if (!bytes) return bytes.error();
  const Path file = absolutePath(pathFromText(path));
  FileSourcePtr files = diskFiles();
  const Result<Path> top = gitTop(std::filesystem::current_path());
  if (top && copy != path) {
    const std::optional<std::string> commit = commitWithBlob(*top, file, blob);
    const Result<GitTree> tree = commit ? readGitCommit(*top, *commit) : readGitIndex(*top);
    if (tree) files = tree->files;
  }
  return loadWorld(file, {}, memoryFiles({{file, *bytes}}, files));
}

Result<WorldPair> openPair(const DiffArguments& arguments) {
  const std::vector<std::string>& names = arguments.worlds;
  constexpr std::size_t kGitArguments = 7;
  if (arguments.fromGit ? names.size() < kGitArguments : names.size() != 2)
    return Error{"diff takes two worlds: OLD NEW"};
  const ProgressLine line{"Reading both versions"};
  const std::string newPath =
      isOnDisk(names[1]) ? names[1] : names[1].substr(names[1].find(':') + 1);
  const Result<World> after =
      arguments.fromGit
          ? openGitCopy(names[names.size() > kGitArguments ? kGitArguments : 0], names[4], names[5])
          : openVersion(names[1], newPath, rootOf(arguments));
  if (!after) return after.error();
  const Result<World> before = arguments.fromGit
                                   ? openGitCopy(names[0], names[1], names[2])
                                   : openVersion(names[0], newPath, rootOf(arguments));
  if (!before) return before.error();
  return WorldPair{edit::withIdsOf(*after, *before), *after};
}

struct Review {
  std::vector<edit::Difference> differences;
  std::vector<check::FindingPtr> came;
  std::vector<check::FindingPtr> went;
};

void compareFindings(Review& review, const WorldPair& worlds) {
  const ProgressLine line{"Checking both versions"};
  const auto findingsOf = [](const World& world) {
    std::vector<check::FindingPtr> findings;
    if (world.document().size() > 0) findings = check::checkWorld(world)->findings;
    std::erase_if(findings,
                  [](const auto& each) { return each->severity == check::Severity::Info; });
    return findings;
  };
  const std::vector<check::FindingPtr> old = findingsOf(worlds.before);
  const std::vector<check::FindingPtr> now = findingsOf(worlds.after);
  review.came =
      check::findingsNotIn({worlds.before.document(), old}, {worlds.after.document(), now});
  review.went =
      check::findingsNotIn({worlds.after.document(), now}, {worlds.before.document(), old});
}

int lineOf(const check::Finding& finding, const World& world) {
  return finding.place.line > 0 ? finding.place.line : world.lineNumber(finding.place.item);
}

void printText(const Review& review, const WorldPair& worlds) {
  for (const edit::Difference& difference : review.differences)
    fmt::print("{} {}\n", "+->~"[static_cast<std::size_t>(difference.kind)], difference.text);
  if (review.differences.empty()) fmt::print("Nothing changed\n");
  const auto list = [](std::string_view title, std::span<const check::FindingPtr> findings,
                       const World& world) {
    if (!findings.empty()) fmt::print("\n{}:\n", title);
    for (const check::Row& row : check::foldFindings(findings)) {
      const check::Finding& finding = row.first();
      const std::string file = pathText(pathFromText(finding.place.file).filename());
      const int line = lineOf(finding, world);
      fmt::print(
          "  {} {}{}{}{}: {}\n", check::severityName(finding.severity), finding.rule,
          file.empty() ? "" : ", " + printable(file),
          line > 0 ? fmt::format(", line {}", line) : "",
          row.findings.size() > 1 ? fmt::format(" and {} more", row.findings.size() - 1) : "",
          printable(finding.message));
    }
  };
  list("New findings", review.came, worlds.after);
  list("Findings that went", review.went, worlds.before);
}

void printJson(const Review& review, const WorldPair& worlds) {
  const auto point = [](Vec3 at) { return DiffJson{decimal(at.x), decimal(at.y), decimal(at.z)}; };
  const auto linesIn = [](const World& world, const edit::Ids& ids) {
    std::vector<int> lines;
    for (const ItemId id : ids) {
      if (world.lineNumber(id) > 0) lines.push_back(world.lineNumber(id));
    }
    std::ranges::sort(lines);
    return lines;
  };
  DiffJson changes = DiffJson::array();
  for (const edit::Difference& difference : review.differences) {
    const std::optional<Aabb> box = difference.bounds();
    changes.push_back({{"kind", edit::kindName(difference.kind)},
                       {"text", difference.text},
                       {"old_lines", linesIn(worlds.before, difference.lines)},
                       {"new_lines", linesIn(worlds.after, difference.lines)},
                       {"bounds", box ? DiffJson{{"min", point(box->min)}, {"max", point(box->max)}}
                                      : DiffJson{}}});
  }
  const auto list = [](std::span<const check::FindingPtr> findings, const World& world) {
    DiffJson rows = DiffJson::array();
    for (const check::FindingPtr& finding : findings) {
      const std::string& file = finding->place.file;
      rows.push_back(
          {{"rule", finding->rule},
           {"severity", check::severityName(finding->severity)},
           {"file", printable(file.empty() ? pathText(world.assets().place().file) : file)},
           {"line", lineOf(*finding, world)},
           {"message", printable(finding->message)}});
    }
    return rows;
  };
  const DiffJson all{{"changes", changes},
                     {"findings_came", list(review.came, worlds.after)},
                     {"findings_went", list(review.went, worlds.before)}};
  fmt::print("{}\n", all.dump(2));
}

// Before on the left and after on the right, from one camera.
Result<void> drawBoth(const Review& review, const WorldPair& worlds, const Path& file) {
  constexpr glm::ivec2 kHalf{896, 672};
  constexpr int kGap = 8;
  const ProgressLine line{"Drawing both versions"};
  std::optional<Aabb> changed;
  for (const edit::Difference& difference : review.differences) {
    if (const std::optional<Aabb> box = difference.bounds())
      changed = merged(changed.value_or(*box), *box);
  }
  const Aabb box = changed.value_or(worldBounds(worlds.after).value_or(Aabb{}));
  const Camera camera = framing({.yaw = -30, .pitch = -42}, Vec2{kHalf}, grown(box, Vec3{1}));

  const auto context = render::HeadlessContext::create();
  if (!context) return context.error();
  render::RendererOptions options = render::HeadlessContext::rendererOptions();
  options.multisample = true;
  Image both = blankImage(2 * kHalf.x + kGap, kHalf.y, {18, 20, 25});
  for (const render::Shown shown : {render::Shown::Before, render::Shown::After}) {
    const bool isAfter = shown == render::Shown::After;
    const auto renderer = render::Renderer::create(options);
    if (!renderer) return renderer.error();
    render::Overlay overlay;
    const Vec3 corner =
        camera.eye + forwardOf(camera) - rightOf(camera) * 0.72F + upOf(camera) * 0.52F;
    overlay.icons.push_back(
        {corner, 0, isAfter ? "After" : "Before", render::Colour{1}, render::Depth::SeeThrough});
    for (const edit::Difference& difference : review.differences)
      render::addDifference(overlay, difference, shown, isAfter);
    render::Target target{kHalf.x, kHalf.y};
    (*renderer)->draw(isAfter ? worlds.after : worlds.before,
                      {.camera = camera, .gridStep = 0, .overlay = &overlay}, target);
    const Image half = target.readPixels();
    for (int y = 0; y < kHalf.y; ++y)
      std::copy_n(&half.at(0, y), kHalf.x, &both.at(isAfter ? kHalf.x + kGap : 0, y));
  }
  return writeOverItsKind(file, encodePng(both), kPngSignature);
}

}  // namespace

Result<void> printDiff(const DiffArguments& arguments) {
  if (!arguments.image.empty() && !lowerCase(arguments.image).ends_with(".png"))
    return Error{printable(arguments.image) + ": the picture's name must end in .png"};
  if (arguments.fromGit) fmt::print("{}:\n", printable(arguments.worlds.front()));
  const bool isUnmerged = arguments.fromGit && arguments.worlds.size() == 1;
  const Result<WorldPair> worlds = isUnmerged ? Error{"It is not merged yet"} : openPair(arguments);
  if (!worlds) {
    if (!arguments.fromGit) return worlds.error();
    // A failure would keep git from showing the other files.
    fmt::print("{}\n", worlds.error().message);
    return {};
  }
  Review review{withProgress(
      "Comparing", [&] { return edit::differencesBetween(worlds->before, worlds->after); })};
  if (!arguments.skipsChecks) compareFindings(review, *worlds);
  (arguments.format == "json" ? printJson : printText)(review, *worlds);
  return arguments.image.empty() ? Result<void>{}
                                 : drawBoth(review, *worlds, pathFromText(arguments.image));
}

}  // namespace oz::tool
