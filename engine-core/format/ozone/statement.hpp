#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/math.hpp"
#include "format/ozone/table.hpp"

namespace oz {

// Number is a float; Integer, Bits and Switch (1) are whole; Colour and Vector are a Vec3.
using Value = std::variant<float, std::int64_t, std::string, Vec3>;

// What a statement's keys resolve to. Only keys that the line sets are present.
class Fields {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  const Value* find(Key key) const;
  bool has(Key key) const { return find(key) != nullptr; }
  const std::vector<Entry>& entries() const { return entries_; }

  float number(Key key, float fallback = 0) const;
  std::int64_t integer(Key key, std::int64_t fallback = 0) const;
  std::string_view text(Key key) const;
  Vec3 vector(Key key) const;

  void set(Key key, Value value);
  void erase(Key key);

 private:
  std::vector<Entry> entries_;
};

struct FaceFields {
  Face face;
  Fields fields;  // begins as a copy of the brush's, as they stood at the face's first key
};

// What the game makes of one token.
enum class Role : std::uint8_t {
  Op,
  Keyword,
  Word,
  Number,
  Key,
  BadValue,  // a known key whose value cannot be read
  Skipped,   // neither a number nor a known key; reading goes on
  Stop,      // the same, and it ends the line
  Lost,      // after the end
};

struct Token {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;         // a quoted value with spaces is one token
  std::uint32_t valueBegin = 0;  // after a key's `=`; else the same as begin
  std::int32_t index = -1;       // its place among the words or the numbers, if it has one
  Role role = Role::Skipped;
  std::optional<Key> key;
  std::optional<Face> face;

  std::string_view in(std::string_view line) const { return line.substr(begin, end - begin); }
  std::string_view valueIn(std::string_view line) const {
    return line.substr(valueBegin, end - valueBegin);
  }
};

// One line as the game's parser reads it, and where each part stands in the text.
struct Statement {
  const StatementSpec* spec = nullptr;
  Op op = Op::None;
  std::vector<std::string> words;
  std::vector<float> numbers;  // in the order met, with no defaults filled in
  Fields fields;
  std::vector<FaceFields> faces;
  std::vector<Token> tokens;

  Kind kind() const { return spec->kind; }
  std::string_view word(std::size_t index) const;  // empty if missing

  // These fill in the table's defaults.
  float number(std::size_t index) const;
  Vec3 point(std::size_t firstIndex) const;
  float keyNumber(Key key) const;
  // The number, unless a key beats it, as `rate=` and `effect=` do.
  float effectiveNumber(std::size_t index) const;

  // The face's own fields if it has any, else the brush's.
  const Fields& fieldsOf(std::optional<Face> face) const;
};

// Reads one line, without its line end. Nothing comes of a line that the game skips.
std::optional<Statement> readStatement(std::string_view line);

// The line is blank, a comment or a header: the game skips it without a complaint.
bool isSilentLine(std::string_view line);

}  // namespace oz
