#include "system/user_folders.hpp"

#include <cstdlib>

namespace oz {
namespace {

Path environmentFolder(const char* name) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(Path{name}.c_str());
#else
  const char* value = std::getenv(name);
#endif
  return value && Path{value}.is_absolute() ? Path{value} : Path{};
}

Path userFolder([[maybe_unused]] const char* windowsName, [[maybe_unused]] const char* xdgName,
                [[maybe_unused]] const char* underHome) {
#ifdef _WIN32
  const Path base = environmentFolder(windowsName);
  return base.empty() ? base : base / "OzEdit";
#else
  if (const Path base = environmentFolder(xdgName); !base.empty()) return base / "ozedit";
  const Path home = environmentFolder("HOME");
  return home.empty() ? home : home / underHome / "ozedit";
#endif
}

}  // namespace

Path settingsFolder() {
  return userFolder("APPDATA", "XDG_CONFIG_HOME", ".config");
}

Path stateFolder() {
  return userFolder("LOCALAPPDATA", "XDG_STATE_HOME", ".local/state");
}

}  // namespace oz
