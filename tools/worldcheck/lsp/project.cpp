#include "lsp/project.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "format/compare/matcher.hpp"
#include "format/layout.hpp"

namespace oz::lsp {
namespace {

// Routes wait for this long a pause in the typing.
constexpr std::chrono::milliseconds kPauseBeforeRoutes{300};

FileBytes savedBytes(const Path& file) {
  Result<std::string> bytes = readFile(file);
  return bytes ? sharedBytes(*std::move(bytes)) : nullptr;
}

}  // namespace

bool isScriptFile(const Path& file) {
  return equalsIgnoringCase(pathText(file.extension()), ".ozls");
}

Path worldFileFor(const Path& file, std::string_view bytes, const std::optional<Path>& root) {
  if (!isScriptFile(file)) return file;
  for (Path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (diskFiles()->isFile(folder / kWorldFileName)) return folder / kWorldFileName;
  }
  const std::optional<Path> game = locateWorld(*diskFiles(), file, root).root;
  const Script script = readScript(bytes);
  if (game && script.type == "mission") {
    Path named = worldsFolderOf(*game) / pathFromText(script.statText("world")) / kWorldFileName;
    if (diskFiles()->isFile(named)) return absolutePath(named);
  }
  return file.parent_path() / kWorldFileName;
}

check::FindingPtr savedFaultOf(const Path& file) {
  const std::string bytes = readFile(file).value_or("");
  const bool isWide = decodeUtf16(bytes).has_value();
  const bool isScript = isScriptFile(file);
  const bool losesText = bytes.starts_with(kByteOrderMark) &&
                         (isScript || !isSilentLine(asUtf8(bytes.substr(0, bytes.find('\n')))));
  if (!isWide && !losesText) return nullptr;
  return std::make_shared<const check::Finding>(check::Finding{
      .rule = isScript ? "script-lost" : (isWide ? "utf16" : "bom"),
      .severity = isWide && !isScript ? check::Severity::Error : check::Severity::Warning,
      .message = fmt::format("This file is saved {}, so the game loses {}. Save it as plain UTF-8",
                             isWide ? "as UTF-16" : "with a byte-order mark",
                             isWide || isScript ? "it" : "its first line")});
}

Project::Project(const Path& worldFile, const std::optional<Path>& root)
    : savedText_{savedBytes(worldFile)} {
  setAssets(
      std::make_shared<const Assets>(diskFiles(), locateWorld(*diskFiles(), worldFile, root)));
}

void Project::setAssets(AssetsPtr assets) {
  const Profile profile = loadProfile(*assets).value_or(Profile{});
  world_ = world_.withAssets(std::move(assets), profile);
  isChecked_ = false;
}

void Project::follow(const OpenFiles& open) {
  LaidFiles scripts;
  for (const auto& [file, held] : open) {
    if (isScriptFile(file)) scripts[file] = held.bytes;
  }
  if (scripts != world_.assets().unsaved())
    setAssets(world_.assets().withUnsaved(std::move(scripts)));
  const auto own = open.find(world_.assets().place().file);
  const FileBytes& text = own == open.end() ? savedText_ : own->second.bytes;
  if (std::exchange(text_, text) == text) return;
  isChecked_ = false;
  refusal_.reset();
  const Result<void> fits = text ? checkWorldText(*text, "") : Result<void>{};
  if (!fits) {
    refusal_ =
        std::make_shared<const check::Finding>(check::Finding{.rule = "world-empty",
                                                              .severity = check::Severity::Error,
                                                              .message = fits.error().message});
  }
  Document document = world_.document();
  reassign(document, text && fits ? std::string_view{*text} : "");
  world_ = world_.updated(std::move(document));
}

void Project::lookAtDisk() {
  if (world_.assets().isOutdated()) setAssets(world_.assets().refreshed());
  FileBytes saved = savedBytes(world_.assets().place().file);
  if (!sameBytes(saved, savedText_)) savedText_ = std::move(saved);
}

language::Text Project::textOf(const Path& file) const {
  return isScriptFile(file) ? language::Text{world_, file} : language::Text{world_};
}

bool Project::recheck(const std::function<void()>& wake) {
  if (std::exchange(isChecked_, true)) {
    std::optional<Result<check::GlobalPass>> routed = routes_.takeIfDone();
    if (!routed || !*routed) return false;
    findings_ = checker_.take(**std::move(routed))->findings;
    return true;
  }
  routes_.cancel();
  findings_.clear();
  if (refusal_) findings_.push_back(refusal_);
  if (refusal_ || !text_) return true;
  checker_.checkLocal(world_);
  check::GlobalPass pass = checker_.globalPass();
  check::runWholeRules(pass);
  findings_ = checker_.take(pass)->findings;
  routes_.add(
      [pass = std::move(pass)](JobControl& control) mutable {
        if (control.restUntil(JobControl::Clock::now() + kPauseBeforeRoutes))
          check::runRouteRules(pass, control.cancelled());
        return std::move(pass);
      },
      wake);
  return true;
}

}  // namespace oz::lsp
