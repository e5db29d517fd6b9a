#include <fmt/core.h>

#include <algorithm>

#include "assets/sources/git_files.hpp"
#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "output.hpp"

namespace oz::worldcheck {
namespace {

constexpr std::size_t kDiffContext = 3;

// As git writes it: in C's quotes, if it holds more than plain text.
std::string patchName(const std::string& name) {
  if (printable(name) == name && name.find_first_of("\"\\") == name.npos) return name;
  std::string quoted = "\"";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool isPlain = byte >= ' ' && byte <= '~' && c != '"' && c != '\\';
    quoted += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
  }
  return quoted + '"';
}

// The top of the file's work tree; else the working folder, or the nearest above it that holds
// both.
Path patchBase(const Path& file, Path working) {
  if (const Result<Path> top = gitTop(file.parent_path())) return *top;
  if (const auto root = locateWorld(*diskFiles(), file).root; root && !isUnder(file, working))
    return *root;
  while (!isUnder(file, working) && working.has_relative_path()) working = working.parent_path();
  return working;
}

std::string patchHeader(const Path& given) {
  // git patches no file through a link.
  const Path file = std::filesystem::weakly_canonical(absolutePath(given));
  const Path working = std::filesystem::current_path();
  const Path base = patchBase(file, working);
  const std::string path = pathText(file.lexically_relative(base));
  const std::string before = patchName("a/" + path);
  const std::string after = patchName("b/" + path);
  // With this line, git apply also takes the patch in the working folder. From a folder that does
  // not hold the file it would skip it in silence, where without the line it complains.
  const bool isBelowTop = isUnder(file, working) && working != base && isUnder(working, base);
  return (isBelowTop ? fmt::format("diff --git {} {}\n", before, after) : "") +
         fmt::format("--- {0}{2}\n+++ {1}{2}\n", before, after,
                     path.find(' ') == path.npos ? "" : "\t");
}

void appendDiffLines(std::string& diff, char mark, std::span<const std::string_view> lines,
                     std::size_t begin, std::size_t end) {
  for (const std::string_view line : lines.subspan(begin, end - begin)) {
    diff += mark;
    diff += line;
    if (!line.ends_with('\n')) diff += "\n\\ No newline at end of file\n";
  }
}

std::string diffRange(std::size_t begin, std::size_t end) {
  return fmt::format("{},{}", begin == end ? begin : begin + 1, end - begin);
}

}  // namespace

std::string unifiedDiff(const Path& file, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> oldLines = linesWithEnds(before);
  const std::vector<std::string_view> newLines = linesWithEnds(after);
  const std::vector<Hunk> hunks = diffLines(oldLines, newLines);
  if (hunks.empty()) return "";
  std::string diff = patchHeader(file);
  for (auto first = hunks.begin(); first != hunks.end();) {
    auto last = first;
    while (last + 1 != hunks.end() && (last + 1)->oldBegin - last->oldEnd <= 2 * kDiffContext)
      ++last;
    const std::size_t lead = std::min(kDiffContext, first->oldBegin);
    const std::size_t trail = std::min(kDiffContext, oldLines.size() - last->oldEnd);
    diff += fmt::format("@@ -{} +{} @@\n", diffRange(first->oldBegin - lead, last->oldEnd + trail),
                        diffRange(first->newBegin - lead, last->newEnd + trail));
    std::size_t shown = first->oldBegin - lead;
    for (; first != last + 1; ++first) {
      appendDiffLines(diff, ' ', oldLines, shown, first->oldBegin);
      appendDiffLines(diff, '-', oldLines, first->oldBegin, first->oldEnd);
      appendDiffLines(diff, '+', newLines, first->newBegin, first->newEnd);
      shown = first->oldEnd;
    }
    appendDiffLines(diff, ' ', oldLines, shown, shown + trail);
  }
  return diff;
}

}  // namespace oz::worldcheck
