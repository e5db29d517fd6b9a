#pragma once

#include "state/view/views.hpp"

// The depth ranges of the top, front and side views.
namespace oz::editor {

// The axis that a drawing looks along.
int depthAxis(const View& view);
// The two may come in either order.
void setDepthRange(View& view, float from, float to);
// Towards the eye for notches above 0. It does nothing without a range.
void slideDepthRange(View& view, float notches);
bool isInDepth(const View& view, const Aabb& box);

}  // namespace oz::editor
