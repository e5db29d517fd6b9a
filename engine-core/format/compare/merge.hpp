#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oz::edit {

enum class Side : std::uint8_t { Mine, Theirs };

struct Clash {
  int line = 0;  // in my text
  std::string mine;
  std::string theirs;
};

struct Merged {
  std::string text;
  std::vector<Clash> clashes;
};

// Joins two sets of changes to one text, line by line. Changes clash only where both sides touch
// the same line, differently; `winner` settles those. What both sides add at one place is all kept.
Merged mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner);

}  // namespace oz::edit
