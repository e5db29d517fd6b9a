// The layers of docs/architecture.md, held against the sources' includes.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {
namespace {

namespace fs = std::filesystem;

// The folders that the page's tables name, lowest first, each with the tree that holds it.
std::vector<std::string> documentedLayers() {
  const std::string page = *readFile(test::sourceFolder() / "docs" / "architecture.md");
  std::vector<std::string> layers;
  std::string tree;
  for (const std::string_view line : split(page, '\n')) {
    if (!line.starts_with("| ")) {
      if (!line.starts_with('|')) tree.clear();
      continue;
    }
    const std::string name = replaceAll(trim(split(line, '|')[1]), "`", "");
    if (name == "engine-core/" || name == "editor/") {
      tree = name;
    } else if (!tree.empty()) {
      layers.push_back(tree + name + "/");
    }
  }
  return layers;
}

std::map<std::string, std::string> sourcesByPath() {
  std::map<std::string, std::string> sources;
  for (const char* tree : {"engine-core", "editor"}) {
    for (const auto& entry : fs::recursive_directory_iterator{test::sourceFolder() / tree}) {
      const std::string name = pathText(entry.path().lexically_relative(test::sourceFolder()));
      if (name.ends_with(".cpp") || name.ends_with(".hpp")) sources[name] = *readFile(entry.path());
    }
  }
  return sources;
}

// A folder that has a row of its own counts before the one that holds it.
std::optional<std::size_t> layerOf(std::span<const std::string> layers, const std::string& path) {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (path.starts_with(layers[index])) found = index;
  }
  return found;
}

TEST_CASE("a folder includes only those above it in the architecture's tables") {
  const std::vector<std::string> layers = documentedLayers();
  const std::map<std::string, std::string> sources = sourcesByPath();
  REQUIRE(sources.size() > 100);
  for (const std::string& layer : layers) CHECK(fs::is_directory(test::sourceFolder() / layer));
  for (const auto& [path, text] : sources) {
    INFO(path);
    const std::optional<std::size_t> own = layerOf(layers, path);
    REQUIRE(own);
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("#include \"")) continue;
      const std::string header{split(line, '"')[1]};
      const std::string tree = sources.contains("editor/" + header) ? "editor/" : "engine-core/";
      INFO(header);
      CHECK(layerOf(layers, tree + header).value_or(layers.size()) <= *own);
    }
  }
}

TEST_CASE("only system names a platform, and only render, ui and app know the screen") {
  for (const auto& [path, text] : sourcesByPath()) {
    const auto names = [&text = text](std::initializer_list<std::string_view> words) {
      return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
    };
    INFO(path);
    if (names({"_WIN32", "__GLIBC__", "<unistd.h>"}))
      CHECK(path.starts_with("engine-core/system/"));
    if (!names({"<imgui", "<SDL", "<glad/", "#include \"render/"})) continue;
    CHECK((path.starts_with("engine-core/render/") || path.starts_with("editor/ui/") ||
           path.starts_with("editor/app/")));
  }
}

TEST_CASE("no folder has over 20 sources") {
  std::map<std::string, int> counts;
  for (const auto& [path, text] : sourcesByPath()) ++counts[path.substr(0, path.rfind('/'))];
  for (const auto& [folder, count] : counts) {
    INFO(folder);
    CHECK(count <= 20);
  }
}

}  // namespace
}  // namespace oz
