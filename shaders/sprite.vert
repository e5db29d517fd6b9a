#include "view.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec2 aUv;
layout(location = 2) in vec4 aColour;
out vec2 vUv;
out vec4 vColour;

void main() {
  vUv = aUv;
  vColour = aColour;
  gl_Position = uViewProjection * vec4(aPosition, 1.0);
}
