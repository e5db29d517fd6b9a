#include "support/city.hpp"

#include <array>
#include <cstdio>
#include <map>
#include <stdexcept>

#include "base/text.hpp"
#include "support/places.hpp"

namespace oz::test {

const std::string& cityText(long boxes) {
  static std::map<long, std::string> made;
  std::string& text = made[boxes];
  if (!text.empty()) return text;
  const std::string script =
      replaceAll(pathText(sourceFolder() / "tools/make-city.py"), "'", "'\\''");
  std::FILE* pipe = popen(("python3 '" + script + "' " + std::to_string(boxes)).c_str(), "r");
  if (!pipe) throw std::runtime_error{"python3 could not be started"};
  std::array<char, 4096> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), pipe))
    text.append(block.data(), size);
  if (pclose(pipe) != 0) throw std::runtime_error{"tools/make-city.py failed"};
  return text;
}

}  // namespace oz::test
