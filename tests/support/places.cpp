#include "support/places.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <stdexcept>

namespace oz::test {
namespace {

std::string bytesOf(const Path& file) {
  Result<std::string> bytes = readFile(file);
  if (!bytes) throw std::runtime_error{bytes.error().message};
  return *std::move(bytes);
}

}  // namespace

Path sourceFolder() {
  return pathFromText(OZ_SOURCE_DIR);
}

Path program(std::string_view name) {
  return pathFromText(OZ_BINARY_DIR) / "bin" / name;
}

std::string dataFile(std::string_view name) {
  return bytesOf(sourceFolder() / "tests" / "data" / name);
}

std::vector<Path> sampleWorlds() {
  const char* folder = std::getenv("OZ_SAMPLE_WORLDS");
  if (!folder || *folder == '\0') {
    fmt::print("skipped: a test on the sample worlds, because OZ_SAMPLE_WORLDS is not set\n");
    return {};
  }
  std::vector<Path> worlds;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{absolutePath(folder)}) {
    if (entry.path().extension() == ".ozone") worlds.push_back(entry.path());
  }
  if (worlds.empty()) throw std::runtime_error{"OZ_SAMPLE_WORLDS holds no .ozone file"};
  std::sort(worlds.begin(), worlds.end());
  return worlds;
}

TempFolder::TempFolder()
    : path_{std::filesystem::temp_directory_path() /
            fmt::format("ozedit-test-{:08x}", std::random_device{}())} {
  std::filesystem::create_directories(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path TempFolder::write(std::string_view name, std::string_view bytes) const {
  Path file = path_ / pathFromText(name);
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << bytes;
  return file;
}

std::string TempFolder::read(std::string_view name) const {
  return bytesOf(path_ / pathFromText(name));
}

}  // namespace oz::test
