#include "lsp/positions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "format/ozone/comments.hpp"

namespace oz::lsp {
namespace {

constexpr std::string_view kFileScheme = "file://";

std::size_t unitsOf(Character character) {
  return character.code > 0xFFFF ? 2 : 1;
}

std::size_t lineHolding(const std::vector<std::size_t>& starts, std::size_t offset) {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
}

std::size_t countIn(const Json& position, const char* key) {
  const Json& value = position.at(key);
  if (!value.is_number_integer() || value < 0)
    throw std::invalid_argument{fmt::format("A position's {} must be a whole number from 0", key)};
  return value.get<std::size_t>();
}

}  // namespace

Positions::Positions(std::string bytes) : bytes_{std::move(bytes)} {
  for (std::size_t at = 0; at < bytes_.size(); ++at) {
    const bool isFeed = bytes_[at] == '\n';
    if (isFeed) ourStarts_.push_back(at + 1);
    if (isFeed || (bytes_[at] == '\r' && bytes_[at + 1] != '\n')) theirStarts_.push_back(at + 1);
  }
}

std::size_t Positions::offsetOf(const Json& position) const {
  const std::size_t line = countIn(position, "line");
  const std::size_t wanted = countIn(position, "character");
  if (line >= theirStarts_.size()) return bytes_.size();
  std::size_t at = theirStarts_[line];
  for (std::size_t units = 0; at < bytes_.size() && bytes_[at] != '\r' && bytes_[at] != '\n';) {
    const Character character = characterAt(bytes_, at);
    units += unitsOf(character);
    if (units > wanted) break;
    at += character.length;
  }
  return at;
}

std::size_t Positions::offsetOf(language::Point point) const {
  if (point.line >= ourStarts_.size()) return bytes_.size();
  return std::min(ourStarts_[point.line] + point.column, bytes_.size());
}

language::Point Positions::pointOf(const Json& position) const {
  const std::size_t offset = offsetOf(position);
  const std::size_t line = lineHolding(ourStarts_, offset);
  return {line, offset - ourStarts_[line]};
}

language::Range Positions::rangeOf(const Json& range) const {
  return {pointOf(range.at("start")), pointOf(range.at("end"))};
}

Positions::Position Positions::positionAt(std::size_t offset) const {
  Position position{lineHolding(theirStarts_, offset)};
  for (std::size_t at = theirStarts_[position.line]; at < offset;) {
    const Character character = characterAt(bytes_, at);
    position.character += unitsOf(character);
    at += character.length;
  }
  return position;
}

Positions::Position Positions::positionOf(language::Point point) const {
  return positionAt(offsetOf(point));
}

Json Positions::rangeBetween(std::size_t begin, std::size_t end) const {
  Json range;
  for (const auto& [key, offset] : {std::pair{"start", begin}, {"end", end}}) {
    const Position position = positionAt(offset);
    range[key]["line"] = position.line;
    range[key]["character"] = position.character;
  }
  return range;
}

Json Positions::toJson(language::Range range) const {
  return rangeBetween(offsetOf(range.begin), offsetOf(range.end));
}

Json Positions::editsTo(std::string_view later) const {
  const std::vector<std::string_view> fresh = linesWithEnds(later);
  Json edits = Json::array();
  for (const Hunk& hunk : diffLines(linesWithEnds(bytes_), fresh)) {
    std::string text;
    for (std::size_t line = hunk.newBegin; line < hunk.newEnd; ++line) text += fresh[line];
    edits.push_back({{"range", toJson({{hunk.oldBegin, 0}, {hunk.oldEnd, 0}})}, {"newText", text}});
  }
  return edits;
}

std::optional<Path> pathOfUri(std::string_view uri) {
  if (!uri.starts_with(kFileScheme)) return std::nullopt;
  std::string path = percentDecoded(uri.substr(kFileScheme.size()));
  if (path.starts_with("localhost/")) path.erase(0, path.find('/'));
  if (!path.starts_with('/')) path.insert(0, "//");  // a share on another machine
  // The slash before a drive letter is no part of the path.
  if (pathFromText(path.substr(1)).has_root_name()) path.erase(0, 1);
  return absolutePath(pathFromText(path));
}

std::string uriOfPath(const Path& path) {
  constexpr std::string_view kPlainMarks = "/-._~";
  const std::string text = pathText(path);
  std::string uri{text.starts_with("//") ? "file:" : kFileScheme};
  if (!text.starts_with('/')) uri += '/';
  for (const char c : text) {
    const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) ||
                         kPlainMarks.find(c) != kPlainMarks.npos;
    uri += isPlain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

}  // namespace oz::lsp
