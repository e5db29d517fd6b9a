// The faces of an orthographic view: dim, and a little darker as they turn away.
#include "view.glsl"

in vec3 vWorld;
in vec3 vNormal;
out vec4 colour;

uniform vec4 uColour;

void main() {
#ifdef CUT
  if (isOutOfDepth(vWorld)) discard;
#endif
  colour = vec4(uColour.rgb * (0.6 + 0.4 * abs(dot(vNormal, uForward))), 1.0);
}
