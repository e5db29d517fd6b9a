#include "view.glsl"

layout(location = 0) in vec3 aPosition;  // pixels from the top left, and depth
layout(location = 1) in vec2 aTexel;
layout(location = 2) in vec4 aColour;
out vec2 vTexel;
flat out vec4 vColour;

void main() {
  vTexel = aTexel;
  vColour = aColour;
  gl_Position = vec4((aPosition.xy / uScreen.xy * 2.0 - 1.0) * vec2(1.0, -1.0), aPosition.z, 1.0);
}
