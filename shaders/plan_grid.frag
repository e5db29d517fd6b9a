// The grid of an orthographic view, with a major line at every eighth and the world's axes.
#include "view.glsl"

in vec3 vAside;
out vec4 colour;

uniform float uGridStep;

// Lines are whole pixels wide, so that they stay crisp.
float onLine(vec2 place, vec2 pixel, float spacing) {
  vec2 past = mod(place + pixel * 0.5, spacing);
  return past.x < pixel.x || past.y < pixel.y ? 1.0 : 0.0;
}

vec3 axisColour(vec3 axis) {
  return mat3(0.85, 0.36, 0.36, 0.42, 0.75, 0.42, 0.38, 0.56, 0.92) * (axis * axis);
}

void main() {
  vec3 right = normalize(uRight);
  vec3 up = normalize(uUp);
  vec2 place = vec2(dot(uEye + vAside, right), dot(uEye + vAside, up));
  vec2 pixel = vec2(2.0 * length(uUp) / uScreen.y * max(floor(uScreen.z), 1.0));
  colour = vec4(0.7, 0.78, 0.9, max(0.05 * onLine(place, pixel, uGridStep),
                                    0.13 * onLine(place, pixel, 8.0 * uGridStep)));
  if (place.y >= -0.5 * pixel.y && place.y < 0.5 * pixel.y) colour = vec4(axisColour(right), 0.55);
  if (place.x >= -0.5 * pixel.x && place.x < 0.5 * pixel.x) colour = vec4(axisColour(up), 0.55);
}
