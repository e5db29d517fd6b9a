#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "system/files.hpp"

namespace oz::test {

Path sourceFolder();
Path program(std::string_view name);          // in build/bin
std::string dataFile(std::string_view name);  // the bytes of a file under tests/data

// The .ozone files under OZ_SAMPLE_WORLDS. Without it there are none, and the run says so.
std::vector<Path> sampleWorlds();

// An empty folder that is removed with its contents at the end of the test.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const Path& path() const { return path_; }
  // Makes the folders on the way.
  Path write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  Path path_;
};

}  // namespace oz::test
