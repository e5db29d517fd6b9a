#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/math.hpp"

// A .ozls script as the game reads it, with the place of every part, so that an edit can change
// those bytes alone. Lines count from 1.
namespace oz {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view in(std::string_view bytes) const { return bytes.substr(begin, end - begin); }
};

// `key = value`, in the body or in `stats`.
struct ScriptValue {
  std::string key;
  std::string text;  // a body value loses its quotes; a stat keeps them, as in the game
  std::optional<float> number;
  std::optional<Vec3> triple;
  int line = 0;
  ByteRange keyRange;
  ByteRange valueRange;  // with its quotes or parentheses
};

// One line of an action. The lines of a nested `if x {` ... `}` are commands too, with a depth.
struct ScriptCommand {
  std::vector<std::string> words;  // never empty; strings lose their quotes
  int depth = 0;                   // how many nested blocks are open before it
  int line = 0;
  ByteRange range;                    // without indent, comment or line end
  std::vector<ByteRange> wordRanges;  // one for each word, with its quotes
  // A comment after the command. The game knows none, and takes it for more arguments.
  std::optional<ByteRange> remark;
};

struct ScriptAction {
  std::string name;
  std::vector<ScriptCommand> commands;
  int line = 0;
  ByteRange range;  // from the name to the closing brace
  ByteRange body;   // between the braces

  ByteRange nameRange() const { return {range.begin, range.begin + name.size()}; }
};

// Something that the game drops or misreads.
struct ScriptLoss {
  enum class Reason : std::uint8_t {
    // These lose the whole script.
    ByteOrderMark,
    Utf16,
    NoEntity,
    UnknownType,
    // These lose a part.
    Unclosed,
    SecondEntity,
    UnknownKey,
    LooseCommand,  // in `actions`, and in no action
    QuotedStat,
    CutStat,         // a space ends the value early, and the stats after it are lost
    BrokenStat,      // it has no `=`, or has `vec3`; the stats after it are lost
    BrokenTriple,    // it is not three numbers, and is lost
    WordForNumber,   // in the body; the keys after it are lost
    CarriageReturn,  // on Linux it stays in a stat's value; `text` is without it
    TooMuch,         // the game reads on, but we list no more
  };
  Reason reason = Reason::NoEntity;
  std::string subject;  // the type, key or name concerned
  int line = 0;
  ByteRange range;
};

struct Script {
  bool loads = false;  // false where the game loses the file; the rest is then what was meant
  std::string name;
  std::string type;
  int line = 0;
  ByteRange nameRange;  // within the quotes
  ByteRange body;       // between the braces, as are the next two
  std::optional<ByteRange> statsBody;
  std::optional<ByteRange> actionsBody;
  std::vector<ScriptValue> fields;  // the body keys that the game knows
  std::vector<ScriptValue> stats;
  std::vector<ScriptAction> actions;
  std::vector<ScriptLoss> losses;

  // Of a repeated key, the last.
  const ScriptValue* field(std::string_view key) const;
  const ScriptValue* stat(std::string_view key) const;
  std::string_view statText(std::string_view key) const;  // empty if missing
  const ScriptAction* action(std::string_view actionName) const;
};

Script readScript(std::string_view bytes);

std::span<const std::string_view> scriptTypes();

std::span<const std::string_view> scriptBodyKeys();

// A script of this type is seen by every world, even if it lies in one world's folder.
bool isSharedScriptType(std::string_view type);

}  // namespace oz
