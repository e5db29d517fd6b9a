#include "view.glsl"

in vec3 vWorld;
flat in vec4 vColour;
flat in float vHalfWidth;
in vec2 vAside;
out vec4 colour;

uniform float uOpacity;
uniform float uClearance;

void main() {
  float coverage = clamp(vHalfWidth - abs(vAside.x / vAside.y), 0.0, 1.0);
  if (vAside.y < uClearance || isOutOfDepth(vWorld)) coverage = 0.0;
  colour = vec4(vColour.rgb, vColour.a * coverage * uOpacity);
}
