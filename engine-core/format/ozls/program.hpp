#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "format/ozls/commands.hpp"

// An action as the game would run it, mistakes included. Plain values, for the interpreter to run
// and for the checks to walk.
namespace oz {

inline constexpr int kScriptFlags = 64;

// A number, or `$name`.
struct Operand {
  std::string name;  // without the $; empty for a number
  double number = 0;
  std::optional<int> flag;  // the index, if the name is that of a flag
  ByteRange range;
};
Operand readOperand(std::string_view bytes, ByteRange range);

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, Greater, AtMost, AtLeast };

struct Condition {
  enum class Form : std::uint8_t {
    Never,  // a lone value, or anything else that is no comparison
    Compare,
    All,  // of the parts
    Any,
  };
  Form form = Form::Never;
  Operand left;
  Comparison comparison = Comparison::Equal;
  Operand right;
  std::vector<Condition> parts;  // they nest at most 32 deep
  ByteRange range;
};
// Arithmetic is not read: `$a + 1` is a variable of that whole name, and `1 + $a` is 1.
Condition readCondition(std::string_view bytes, ByteRange range);

// Of `=`, `+=` and so on, and of the one operator in a sum.
enum class Arithmetic : std::uint8_t { Set, Add, Subtract, Multiply, Divide };

struct Instruction {
  enum class Op : std::uint8_t {
    Command,       // `verb`, with its arguments
    Assign,        // $text how left [combine right]
    If,            // when the condition fails, go to `target`
    Jump,          // go to `target`: an else that is run into, a goto, a stop or a label
    Pass,          // endif, and a goto to no label
    Unknown,       // skipped: no command has this name
    BadArguments,  // skipped: `verb` lacks an argument, or has one that it cannot read
    Crash,         // rtflag with a word
  };
  Op op = Op::Unknown;
  Verb verb = Verb::Unknown;
  std::size_t command = 0;  // its place in ScriptAction::commands
  int line = 0;

  std::string text;                // the one argument that is a name or a text
  std::array<float, 4> numbers{};  // the numeric arguments, in order
  std::size_t numberCount = 0;
  Arithmetic how = Arithmetic::Set;
  Operand left;  // also playerstat's value
  std::optional<Arithmetic> combine;
  Operand right;
  bool makesFloat = false;  // of a var, or of an assignment to a new variable
  Condition condition;
  std::size_t target = 0;  // the number of instructions, to end the action

  // x, height, y, as a point in the world file's order.
  Vec3 point() const { return {numbers[0], numbers[2], numbers[1]}; }
};

// Lines that begin with a closing brace, `} else {` among them, are dropped.
struct Program {
  std::string action;
  std::vector<Instruction> instructions;
};

// One for each of the script's actions, in their order.
std::vector<Program> compileActions(const Script& script, std::string_view bytes);

// The text of a msg, as the player gets it.
struct ShownMessage {
  std::string text;  // with a line break between pages
  bool quitsGame = false;
};
ShownMessage shownMessage(std::string_view written);

}  // namespace oz
