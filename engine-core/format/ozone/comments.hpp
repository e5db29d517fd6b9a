#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The comments that mean something to our tools. The game ignores them all.
namespace oz {

// The rules that a `# worldcheck: allow` line names; none if it is no such comment.
std::vector<std::string_view> allowedRules(std::string_view line);

// A comment's words without the rules that are drawn round them, as a view of the line.
std::string_view headingTitle(std::string_view comment);
// As `# --- Bridge ---` is.
bool isRuledHeading(std::string_view comment);

// Before each line that a baked group keeps.
inline constexpr std::string_view kStoredLine = "#> ";

// A group's lines stand between `# KIND key=value ...` and `# end KIND`. A container, written
// `group`, is the mapper's own, and may hold other groups.
enum class GroupKind : std::uint8_t { Kit, Terrain, Container };
using GroupValues = std::map<std::string, std::string, std::less<>>;

struct GroupComment {
  GroupKind kind = GroupKind::Kit;
  std::string name;  // a first word without `=`: which kit it is
  GroupValues values;
};

std::optional<GroupKind> groupOpenedBy(std::string_view line);
std::optional<GroupKind> groupClosedBy(std::string_view line);
// The line must open a group.
GroupComment readGroupComment(std::string_view line);
std::string groupOpening(GroupKind kind);  // up to its first word
std::string groupClosing(GroupKind kind);

// One word that no value can break out of, and back.
std::string percentEncoded(std::string_view text);
std::string percentDecoded(std::string_view word);

}  // namespace oz
