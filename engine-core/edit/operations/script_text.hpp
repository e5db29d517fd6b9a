#pragma once

#include <map>
#include <string>
#include <string_view>

// Changes to the bytes of a .ozls script that loads. All else in the file stays as it is.
// An empty value or command removes the one that is there.
namespace oz::edit {

std::string emptyScript(std::string_view name, std::string_view type);
// With the first event of its type, ready for commands.
std::string starterScript(std::string_view name, std::string_view type);
std::string withScriptName(std::string_view bytes, std::string_view name);
std::string withScriptField(std::string_view bytes, std::string_view key, std::string_view value);
std::string withScriptStat(std::string_view bytes, std::string_view key, std::string_view value);
// `word` is the command's first.
std::string withScriptCommand(std::string_view bytes, std::string_view action,
                              std::string_view word, std::string_view command);
// In the commands that advance them.
std::string withObjectivesRenamed(std::string bytes,
                                  const std::map<std::string, std::string>& names);

}  // namespace oz::edit
