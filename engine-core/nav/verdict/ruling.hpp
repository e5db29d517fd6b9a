#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace oz::nav {

enum class Verdict : std::uint8_t { Finishable, NotProved, NotFinishable };

// "finishable", "not proved", "not finishable"
std::string_view verdictName(Verdict verdict);

// With a capital letter.
std::string asSentence(std::string clause);

// Whether a player can complete a world's objectives and go on from its exit.
struct Ruling {
  Verdict verdict = Verdict::NotProved;
  std::string reason;
  bool isEnd = false;  // it has no exit, and nothing else is wrong

  std::string text() const { return std::string{verdictName(verdict)} + ": " + reason; }
};

}  // namespace oz::nav
