#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// A list with thumbnails, under a field that holds a texture's path. What is typed narrows it.
class TexturePicker {
 public:
  enum class Offers : std::uint8_t { InUse, All };

  explicit TexturePicker(Offers offers) : offers_{offers} {}
  void draw(Ui& ui, std::string& path, float width);

 private:
  struct Offer {
    std::string written;
    std::optional<Path> file;
    std::size_t lines = 0;
  };

  void list(const World& world);
  bool drawOffer(Ui& ui, const Offer& offer, bool isChosen) const;

  Offers offers_;
  std::vector<Offer> all_;
};

}  // namespace oz::editor
