#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "language/text.hpp"

namespace oz::lsp {

using Json = nlohmann::json;

// Between our points and the protocol's positions, whose columns count UTF-16 units and whose lines
// may also end in a lone CR. A position past the end of a line, or of the text, means that end.
class Positions {
 public:
  explicit Positions(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  std::size_t offsetOf(const Json& position) const;
  language::Point pointOf(const Json& position) const;
  language::Range rangeOf(const Json& range) const;

  struct Position {
    std::size_t line = 0;
    std::size_t character = 0;
  };
  Position positionOf(language::Point point) const;
  Json toJson(language::Range range) const;
  // The protocol's edits that make these bytes of ours.
  Json editsTo(std::string_view later) const;

 private:
  Position positionAt(std::size_t offset) const;
  Json rangeBetween(std::size_t begin, std::size_t end) const;
  std::size_t offsetOf(language::Point point) const;

  std::string bytes_;
  std::vector<std::size_t> ourStarts_{0};
  std::vector<std::size_t> theirStarts_{0};
};

// None for another scheme than file.
std::optional<Path> pathOfUri(std::string_view uri);
std::string uriOfPath(const Path& path);

}  // namespace oz::lsp
