#include "support/city.hpp"

#include <map>
#include <stdexcept>

#include "support/places.hpp"
#include "system/process.hpp"

namespace oz::test {
namespace {

std::string madeCity(const std::string& boxes) {
#ifdef _WIN32
  // Wine has no Python, so the build has run the script.
  return *readFile(programFolder() / ("city-" + boxes + ".ozone"));
#else
  const Result<ProcessResult> run =
      runProcess({{"python3", pathText(sourceFolder() / "tools/make-city.py"), boxes}});
  if (!run || run->exitCode != 0) throw std::runtime_error{run ? run->errors : run.error().message};
  return run->output;
#endif
}

}  // namespace

const std::string& cityText(long boxes) {
  static std::map<long, std::string> made;
  std::string& text = made[boxes];
  if (text.empty()) text = madeCity(std::to_string(boxes));
  return text;
}

}  // namespace oz::test
