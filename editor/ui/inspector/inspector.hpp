#pragma once

#include "ui/inspector/form.hpp"

namespace oz::editor {

void drawInspector(Ui& ui);
// Sky, game type, weather and the mission.
void drawLevelSettings(Ui& ui);

// The parts that have files of their own.
// The form must hold brushes alone.
void drawSurface(const Form& form);
// What the zone's script does to fog and ambient light.
void drawZoneAir(Ui& ui, const Item& zone);

}  // namespace oz::editor
