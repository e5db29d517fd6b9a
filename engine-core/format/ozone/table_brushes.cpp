// The statement table's rows for brushes, the skybox and the heightmap.

#include "format/ozone/table_rows.hpp"

namespace oz::rows {
namespace {

Keys surfaceKeys() {
  return {
      {Key::Flags, "flags", "", ValueType::Bits, 0,
       "How the surface is drawn and whether it collides"},
      {Key::TexSlot, "texSlot", "surfTexSlot", ValueType::Integer, 0,
       "An image of the world's tileset, from 1"},
      textKey(Key::Tex, "tex", "The texture; it beats texPath and the slots", Refers::Texture,
              "surfTex"),
      textKey(Key::TexPath, "texPath", "The texture of the whole brush", Refers::Texture),
      textKey(Key::Material, "material", "A material in GameData/Materials", Refers::Material,
              "surfMaterial"),
      numberKey(Key::TexScaleU, "texScaleU", 1, "Multiplies the repeats across a face", "uvScaleU"),
      numberKey(Key::TexScaleV, "texScaleV", 1, "Multiplies the repeats along a face", "uvScaleV"),
      numberKey(Key::TexOffsetU, "texOffsetU", 0, "Shifts the texture, in repeats", "uvOffsetU"),
      numberKey(Key::TexOffsetV, "texOffsetV", 0, "Shifts the texture, in repeats", "uvOffsetV"),
      numberKey(Key::PanU, "panU", 0, "Repeats a second; needs the PAN_U flag"),
      numberKey(Key::PanV, "panV", 0, "Repeats a second; needs the PAN_V flag"),
      {Key::Pan, "pan", "", ValueType::Pair, 0, "panU and panV together"},
      numberKey(Key::Alpha, "alpha", 1, "Opacity; needs a blending flag", "surfAlpha"),
      numberKey(Key::Cutoff, "cutoff", 0, "The least alpha drawn; needs the MASKED flag",
                "surfCutoff"),
      {Key::Glow, "glow", "surfGlow", ValueType::Colour, 0, "Added light; needs the GLOW flag"},
      numberKey(Key::GlowScale, "glowScale", 1, "Multiplies the glow", "surfGlowScale"),
  };
}

StatementSpec brushRow(Kind kind, std::string_view keyword, std::string_view label, Numbers numbers,
                       std::string_view example) {
  return {.kind = kind,
          .keyword = keyword,
          .label = label,
          .reading = Reading::Brush,
          .numbers = std::move(numbers),
          .keys = surfaceKeys(),
          .example = example};
}

}  // namespace

std::vector<StatementSpec> brushRows() {
  const NumberSpec w{"w", Unit::Length, 2, "Width, along x"};
  const NumberSpec h{"h", Unit::Length, 2, "Height, along z"};
  const NumberSpec d{"d", Unit::Length, 2, "Depth, along y"};
  const NumberSpec rot{"rot", Unit::Degrees, 0, "Turn about the vertical, in degrees"};
  const NumberSpec slot{"slot", Unit::Slot, 0, "An image of the world's tileset, from 1"};
  const Numbers cylinder{{"rTop", Unit::Length, 1, "Radius of the top"},
                         {"rBottom", Unit::Length, 1, "Radius of the bottom"},
                         h,
                         {"slices", Unit::Count, 16, "Number of sides"},
                         rot,
                         slot};
  const Numbers sphere{{"r", Unit::Length, 1, "Radius"},
                       {"segments", Unit::Count, 16, "Rings and slices"}};
  const Numbers plane{{"nx", Unit::Plain, 0, "The way it faces"},
                      {"ny", Unit::Plain, 1, "The way it faces"},
                      {"nz", Unit::Plain, 0, "The way it faces"},
                      {"dist", Unit::Plain, 0, "Offset along the way it faces"}};
  return {
      brushRow(Kind::Box, "box", "Box", positionAnd("The centre", {w, h, d, rot, slot}),
               "add box 0 0 1 2 2 2 0"),
      brushRow(Kind::Cyl, "cyl", "Cylinder", positionAnd("The centre of the top", cylinder),
               "add cyl 0 0 2 1 1 2 16 0"),
      brushRow(Kind::Sph, "sph", "Sphere", positionAnd("The centre", sphere), "add sph 0 0 1 1 16"),
      brushRow(Kind::Pyr, "pyr", "Pyramid", positionAnd("The apex", {w, d, h, slot}),
               "add pyr 0 0 2 2 2 2"),
      brushRow(Kind::Pln, "pln", "Plane", positionAnd("The centre", plane),
               "add pln 0 0 0.1 0 0 1 0"),
  };
}

std::vector<StatementSpec> sceneryRows() {
  const Numbers terrain{{"scale", Unit::Plain, 0, "Multiplies all three sizes"},
                        {"sizeX", Unit::Length, 0, "Size along x"},
                        {"sizeUp", Unit::Length, 0, "Height of a white pixel"},
                        {"sizeY", Unit::Length, 100, "Size along y"}};
  return {
      {.kind = Kind::Skybox,
       .keyword = "skybox",
       .label = "Skybox",
       .words = {{"texture", Refers::Texture}},
       .numbers = positionAnd("The centre", {{"size", Unit::Length, 512, "Length of an edge"},
                                             {"scale", Unit::Plain, 1, "Multiplies the size"}}),
       .keys = {numberKey(Key::PanU, "panU", 0, "Repeats a second"),
                numberKey(Key::PanV, "panV", 0, "Repeats a second"),
                droppingQuotes(
                    textKey(Key::TopTex, "topTex", "Read, and never drawn", Refers::Texture)),
                joining(4, numberKey(Key::Scale, "scale", 1, "Multiplies the size"))},
       .example = "skybox GameData/Tex/Global/Sky/sky_grad_day.png 0 0 0 512"},
      {.kind = Kind::Heightmap,
       .keyword = "heightmap",
       .label = "Heightmap",
       .words = {{"image", Refers::Texture}, {"texture", Refers::Texture}},
       .numbers = positionAnd("The centre of the base", terrain),
       .leastNumbers = 6,
       .example = "heightmap oztex/height.png oztex/ground.png 0 0 0 1 100 5 100"},
  };
}

}  // namespace oz::rows
