#include "edit/terrain/output/output.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace oz::terrain {
namespace {

// Calls work(index) for each index below the count.
void shareOut(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto takeAll = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), count))
    helpers.push_back(std::async(std::launch::async, takeAll));
  takeAll();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

int chunkSide(Cell cells) {
  constexpr int kSmall = 32;
  constexpr int kMostSmallChunks = 25;
  const Cell count = (cells + kSmall - 1) / kSmall;
  return count.x * count.y <= kMostSmallChunks ? kSmall : 2 * kSmall;
}

std::vector<Chunk> chunksOf(const Ground& ground) {
  const int side = chunkSide(ground.cells());
  const Window inner = ground.footing.all().grown(-1);
  std::vector<Chunk> chunks;
  forEachIn({Cell{0}, (ground.cells() + side - 1) / side}, [&](Cell index) {
    const Window cells = Window{index * side, (index + 1) * side}.within(ground.footing.all());
    bool shows = false;
    forEachIn(cells, [&](Cell cell) {
      shows = shows || ground.footing[cell] != Footing::Hole || !inner.holds(cell);
    });
    if (shows) chunks.push_back({index, cells});
  });
  return chunks;
}

std::vector<std::string> linesOf(const Site& site, const Land& land, std::span<const Deck> decks,
                                 const Profile& profile) {
  const std::vector<Chunk> chunks = chunksOf(land.ground);
  std::vector<std::vector<std::string>> parts(chunks.size() + 1);
  shareOut(parts.size(), [&](std::size_t index) {
    if (index == 0) {
      parts[index] = waterLines(site, land.ground, land.source.sea, profile);
      return;
    }
    const Chunk& chunk = chunks[index - 1];
    parts[index].push_back(meshLine(site, chunk.index, chunk.cells));
    for (const Column& column : columnsOf(land.ground, chunk.cells, decks))
      parts[index].push_back(columnLine(site, column));
  });
  std::vector<std::string> lines;
  std::rotate(parts.begin(), parts.begin() + 1, parts.end());
  for (std::vector<std::string>& part : parts) std::ranges::move(part, std::back_inserter(lines));
  if (!land.source.closed) return lines;
  for (const Column& column : edgeColumns(land.ground)) lines.push_back(columnLine(site, column));
  return lines;
}

std::map<std::string, std::string> changedMeshes(const Site& site, const Land& land, Finish finish,
                                                 const StampOf& stampOf) {
  const std::vector<Chunk> chunks = chunksOf(land.ground);
  std::vector<std::string> glbs(chunks.size());
  shareOut(chunks.size(), [&](std::size_t index) {
    const ChunkCover cover = coverOf(land.source, land.ground, chunks[index].cells);
    if (stampOf(meshName(site, chunks[index].index)) != chunkStamp(land.ground, cover))
      glbs[index] = chunkGlb(land.ground, cover, finish);
  });
  std::map<std::string, std::string> changed;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    if (!glbs[index].empty()) changed[meshName(site, chunks[index].index)] = std::move(glbs[index]);
  }
  return changed;
}

}  // namespace oz::terrain
