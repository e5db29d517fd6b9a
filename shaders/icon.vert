#include "view.glsl"

layout(location = 0) in vec2 aPosition;  // pixels from the top left
layout(location = 1) in vec2 aTexel;
layout(location = 2) in vec4 aColour;
layout(location = 3) in vec3 aAnchor;  // the icon's centre, and its depth

uniform sampler2D uDepth;

out vec2 vTexel;
flat out vec4 vColour;

void main() {
  vTexel = aTexel;
  vColour = aColour;
  gl_Position = vec4((aPosition / uScreen.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  ivec2 centre = ivec2(clamp(vec2(aAnchor.x, uScreen.y - aAnchor.y), vec2(0.0), uScreen.xy - 1.0));
  if (texelFetch(uDepth, centre, 0).r < aAnchor.z * 0.5 + 0.5) gl_Position.z = 2.0;  // clipped away
}
