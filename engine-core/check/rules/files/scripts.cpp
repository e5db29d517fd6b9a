// What the game loses or misreads in one script, and the files and worlds that it names.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/encoding.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "format/ozls/commands.hpp"

namespace oz::check {

const Rules kScriptRules{
    {"script-lost", kWarning, "The game loses a script",
     "A script must be UTF-8 with no byte-order mark, and hold one entity of a known type."},
    {"script-key", kWarning, "The game ignores a script's key",
     "Mission and objective keys belong in stats, and reverb on the zone's line."},
    {"script-value", kWarning, "A value in stats is misread",
     "Quotes stay in it, a space ends it, and on Linux a CR stays too. Write bare values and LF "
     "line ends."},
};

namespace {

class ScriptSurvey {
 public:
  ScriptSurvey(const Assets& assets, const ScriptFile& file, std::vector<Finding>& findings)
      : assets_{assets}, file_{file}, findings_{findings} {}

  void run() {
    for (const ScriptLoss& loss : file_.script.losses) {
      const std::size_t before = findings_.size();
      noteLoss(loss);
      if (findings_.size() > before) findings_.back().place.columns = columnsOf(loss.range);
    }
    if (!assets_.place().root) return;
    for (const ScriptValue& field : file_.script.fields) {
      if (field.key == "skybox" || field.key == "music") checkPath(field.line, field.text);
    }
    for (const ScriptAction& action : file_.script.actions) {
      for (const ScriptCommand& command : action.commands) checkCommand(command);
    }
  }

 private:
  using Reason = ScriptLoss::Reason;

  void warn(int line, std::string_view rule, const std::string& message) {
    noteInScript(findings_, file_, line, rule, Severity::Warning, message);
  }

  // As far as its first line goes.
  Columns columnsOf(ByteRange range) const {
    const std::string_view bytes = file_.bytes;
    const std::size_t start = bytes.substr(0, range.begin).rfind('\n') + 1;
    const std::size_t end = std::min(range.end, bytes.find('\n', range.begin));
    return {static_cast<std::uint32_t>(range.begin - start),
            static_cast<std::uint32_t>(end - start)};
  }

  void offerRewrite(std::string description, std::string after) {
    const edit::RewriteFile rewrite{file_.path,
                                    {sharedBytes(file_.bytes), sharedBytes(std::move(after))}};
    findings_.back().fixes.push_back({std::move(description), {{rewrite}}});
  }

  void offerReplacement(std::string description, ByteRange range, std::string_view text) {
    offerRewrite(std::move(description),
                 std::string{file_.bytes}.replace(range.begin, range.end - range.begin, text));
  }

  // Warnings, since the game's validator fails a world for these only with --asset-refs.
  void checkPath(int line, std::string_view path) {
    const std::array places{SearchPlace{*assets_.place().root},
                            SearchPlace{file_.path.parent_path()}};
    const PathMatch match = matchPath(assets_, path, places);
    if (path.empty() || match.status == PathMatch::Status::Exact) return;
    if (match.status == PathMatch::Status::WrongCase) {
      warn(line, "asset-case",
           fmt::format("{} will not load on Linux. On disk it is {}", excerpt(path),
                       excerpt(match.spelling)));
    } else if (match.status == PathMatch::Status::Absolute) {
      warn(line, "asset-absolute",
           fmt::format("{} is absolute, and loads on one machine only", excerpt(path)));
    } else if (!assets_.resolve(path, PathUse::Sky)) {
      warn(line, "asset-missing",
           fmt::format("{} does not exist under the game root", excerpt(path)));
    }
  }

  void checkCommand(const ScriptCommand& command) {
    const auto [names, text] = referenceIn(command);
    if (names == Names::Sound || names == Names::Image) checkPath(command.line, text);
    if (names != Names::World || worldExists(assets_, text)) return;
    warn(command.line, "dangling-name",
         fmt::format("There is no GameData/Worlds/{}/World.ozone, so change_world fails",
                     excerpt(text)));
  }

  void noteLoss(const ScriptLoss& loss) {
    switch (loss.reason) {
      case Reason::ByteOrderMark:
        warn(loss.line, "script-lost",
             "A byte-order mark makes the game lose this script. Save it as UTF-8 without one");
        return offerReplacement("Remove the mark", loss.range, "");
      case Reason::Utf16:
        warn(loss.line, "script-lost",
             "This script is UTF-16, so the game loses it. Save it as UTF-8");
        return offerRewrite("Convert it to UTF-8", asUtf8(file_.bytes));
      case Reason::UnknownType:
        return noteUnknownType(loss);
      case Reason::NoEntity:
      case Reason::Unclosed:
      case Reason::SecondEntity:
        return noteBrokenStructure(loss);
      case Reason::UnknownKey:
        return noteUnknownKey(loss);
      case Reason::QuotedStat:
        return noteQuotedStat(loss);
      case Reason::CutStat:
        return noteCutStat(loss);
      case Reason::BrokenStat:
        return warn(loss.line, "script-value",
                    "A stat is written key = value, with no vec3. The game loses this one and all "
                    "after it");
      case Reason::BrokenTriple:
        return warn(
            loss.line, "script-value",
            fmt::format("{} needs three numbers, as in (0.5, 0.5, 0.5), so the game loses it",
                        excerpt(loss.subject)));
      case Reason::WordForNumber:
        return warn(loss.line, "script-value",
                    fmt::format("{} needs a number. The game loses it and the keys after it",
                                excerpt(loss.subject)));
      case Reason::CarriageReturn:
        return noteCarriageReturn(loss);
      case Reason::TooMuch:
        return warn(loss.line, "check-incomplete",
                    "This script is too long or too damaged to check to its end");
    }
  }

  void noteUnknownType(const ScriptLoss& loss) {
    const std::optional<std::string_view> meant =
        loss.subject == "zone" ? "skyzone" : nearestName(loss.subject, scriptTypes());
    warn(loss.line, "script-lost",
         fmt::format("{} is no script type, so the game loses this script{}", excerpt(loss.subject),
                     meant ? fmt::format(". Write {}", *meant) : ""));
    if (meant) offerReplacement(fmt::format("Write {}", *meant), loss.range, *meant);
  }

  void noteBrokenStructure(const ScriptLoss& loss) {
    const std::string& bytes = file_.bytes;
    if (bytes.find('\r') != std::string::npos && bytes.find('\n') == std::string::npos) {
      warn(loss.line, "script-lost",
           "This script's lines end in CR alone, so a comment swallows the rest. Save it with LF");
      offerRewrite("Convert the line ends to LF", replaceAll(bytes, "\r", "\n"));
    } else if (loss.reason == Reason::SecondEntity) {
      warn(loss.line, "script-lost",
           fmt::format(
               "A file holds one entity, so the game never reads {}. Give it a file of its own",
               excerpt(loss.subject)));
    } else if (loss.reason == Reason::Unclosed) {
      warn(loss.line, "script-lost",
           "This brace is never closed; braces in strings and comments count too");
    } else {
      warn(loss.line, "script-lost",
           "The game loses this script: it must begin entity \"name\" : type {");
    }
  }

  void noteUnknownKey(const ScriptLoss& loss) {
    const std::string& type = file_.script.type;
    std::string_view advice;
    if (type == "mission" || type == "objective" || type == "trigger") {
      advice = ". Put it in stats { }";
    } else if (loss.subject.starts_with("reverb")) {
      advice = ". Reverb is set by the numbers of the zone's line";
    }
    warn(loss.line, "script-key",
         fmt::format("The game ignores {} here{}", excerpt(loss.subject), advice));
  }

  void noteQuotedStat(const ScriptLoss& loss) {
    const std::string_view text = loss.range.in(file_.bytes);
    warn(loss.line, "script-value",
         fmt::format("In stats the game keeps the quotes of {}, so {} matches nothing",
                     excerpt(text), excerpt(loss.subject)));
    if (unquoted(text) != text) offerReplacement("Remove the quotes", loss.range, unquoted(text));
  }

  void noteCutStat(const ScriptLoss& loss) {
    const std::string_view text = loss.range.in(file_.bytes);
    if (text.starts_with('"')) return;  // its quotes are reported
    warn(loss.line, "script-value",
         fmt::format("A space ends a value in stats, so the game reads only the start of {} = {}",
                     excerpt(loss.subject), excerpt(text)));
    if (text.find(',') == std::string_view::npos) return;
    offerReplacement("Remove the spaces", loss.range, replaceAll(text, " ", ""));
  }

  void noteCarriageReturn(const ScriptLoss& loss) {
    if (std::exchange(saidCarriageReturn_, true)) return;
    warn(loss.line, "script-value",
         "On Linux the CR of each line end stays in a stats value, so names miss and numbers are "
         "text. Save the script with LF");
    offerRewrite("Convert the line ends to LF", replaceAll(file_.bytes, "\r\n", "\n"));
  }

  const Assets& assets_;
  const ScriptFile& file_;
  std::vector<Finding>& findings_;
  bool saidCarriageReturn_ = false;
};

}  // namespace

void checkScript(const Assets& assets, const ScriptFile& file, std::vector<Finding>& findings) {
  if (isLfsPointer(file.bytes)) {
    return noteInScript(findings, file, 1, "lfs-pointer", kWarning,
                        fmt::format("The game loses this script: {}", kUnfetchedLfs));
  }
  ScriptSurvey{assets, file, findings}.run();
}

}  // namespace oz::check
