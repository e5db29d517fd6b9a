#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/legend.hpp"
#include "studio.hpp"

namespace oz::render {
namespace {

// The middle of the game's 1280 x 720 picture, and a reference with 8 x 8 samples a pixel.
constexpr int kCropWidth = 96;
constexpr int kCropHeight = 64;
constexpr int kSamplesAcross = 8;

double lumaOf(const Texel& texel) {
  return 0.299 * texel.r + 0.587 * texel.g + 0.114 * texel.b;
}

double samplingError(const World& world, Camera camera) {
  camera.fieldOfView = glm::degrees(2 * std::atan(kCropHeight / 2.0F / 623.5F));
  const Image shown = pictureOf(world, plainGame(camera), kCropWidth, kCropHeight);
  const Image fine = pictureOf(world, plainGame(camera), kCropWidth * kSamplesAcross,
                               kCropHeight * kSamplesAcross);
  double squares = 0;
  for (int y = 0; y < kCropHeight; ++y) {
    for (int x = 0; x < kCropWidth; ++x) {
      double sum = 0;
      for (int row = 0; row < kSamplesAcross; ++row) {
        const Texel* samples = &fine.at(x * kSamplesAcross, y * kSamplesAcross + row);
        for (int column = 0; column < kSamplesAcross; ++column) sum += lumaOf(samples[column]);
      }
      squares += std::pow(sum / (kSamplesAcross * kSamplesAcross) - lumaOf(shown.at(x, y)), 2);
    }
  }
  return std::sqrt(squares / (kCropWidth * kCropHeight));
}

struct Staging {
  std::string_view box;
  Camera camera;
};

struct Errors {
  std::map<MoireGrade, std::vector<double>> byGrade;
  std::vector<double> fixed;
};

Errors measureScales(const Staging& staging, std::string_view texture) {
  Errors errors;
  for (const double scale : {0.25, 0.5, 1.0, 2.0, 5.0, 8.0, 14.0}) {
    const World world = studioWorld(fmt::format(
        "box {0} 0 flags=2048 tex=GameData/Tex/Outdoor/{1}.png texScaleU={2} texScaleV={2}",
        staging.box, texture, scale));
    const Item& item = test::itemOnLine(world, 1);
    const auto faces = measureMoire(*item.as<Brush>(), world.assets(), {});
    const MoireGrade grade = judgedFace(faces)->grade;
    errors.byGrade[grade].push_back(samplingError(world, staging.camera));
    if (grade != MoireGrade::Moire) continue;
    errors.fixed.push_back(
        samplingError(studioWorld(withMoireFreeTiling(item, world.assets(), {})), staging.camera));
    CHECK(errors.fixed.back() < errors.byGrade[grade].back());
  }
  return errors;
}

std::string summaryOf(std::vector<double> errors) {
  std::ranges::sort(errors);
  return fmt::format("{} cases, median {:.1f}, {:.1f} to {:.1f}", errors.size(),
                     errors[errors.size() / 2], errors.front(), errors.back());
}

// Run with -s to see the figures of docs/rendering.md.
TEST_CASE("faces graded moire measure worse than fine ones, and the fix lowers the error",
          "[figures]") {
  const std::array<Staging, 3> stagings{{
      {"60 0 0 2 60 60", {.eye = {0, -9, 3}, .yaw = 99, .pitch = -2}},
      {"7 0 0 2 6 6", {.eye = {0, -2, 0.5F}, .yaw = 107, .pitch = -4}},
      {"0 0 -1 40 2 40", {.eye = {-12, -3, 2}, .yaw = 104, .pitch = -11}},
  }};
  std::map<std::string_view, std::vector<double>> all;
  for (const Staging& staging : stagings) {
    for (const std::string_view texture : {"rock", "masonry", "grass", "bark"}) {
      CAPTURE(staging.box, texture);
      Errors errors = measureScales(staging, texture);
      REQUIRE(!errors.byGrade[MoireGrade::Moire].empty());
      CHECK(std::ranges::min(errors.byGrade[MoireGrade::Moire]) >
            std::ranges::max(errors.byGrade[MoireGrade::Fine]));
      for (const auto& [grade, values] : errors.byGrade) {
        all[gradeName(grade)].insert(all[gradeName(grade)].end(), values.begin(), values.end());
      }
      all["fixed"].insert(all["fixed"].end(), errors.fixed.begin(), errors.fixed.end());
    }
  }
  for (const auto& [name, values] : all) SUCCEED(name << ": " << summaryOf(values));
}

TEST_CASE("the heat-map shows each face in its grade's colour") {
  const auto closestEntry = [](const std::string& keys) {
    const World world = test::worldOf("box 0 0 -1 40 2 40 0 texScaleU=9 texScaleV=9 " + keys);
    const Texel texel =
        centreOf(world, {.camera = {.eye = {3, 3, 30}, .pitch = -90}, .mode = ViewMode::Moire});
    return std::ranges::min(
               legendOf(ViewMode::Moire), {},
               [&](const LegendEntry& entry) {
                 return glm::distance(Vec3{entry.colour} * 255.0F, Vec3{texel.r, texel.g, texel.b});
               })
        .colour;
  };
  CHECK(closestEntry("") == colour::kMoire);
  CHECK(closestEntry("facepy_texScaleU=5 facepy_texScaleV=5") == colour::kBusy);
  CHECK(closestEntry("facepy_texScaleU=1 facepy_texScaleV=1") == colour::kFine);
  CHECK(closestEntry("flags=32768") == colour::kUngraded);
}

}  // namespace
}  // namespace oz::render
