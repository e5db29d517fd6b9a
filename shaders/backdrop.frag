// Behind the editor's views: a sky, and a grid on the ground at z = 0.
#include "view.glsl"
#include "grid.glsl"

in vec3 vAside;
out vec4 colour;

uniform float uGridStep;
uniform float uBrightness;

void main() {
  const vec3 zenith = vec3(0.16, 0.24, 0.38);
  const vec3 horizon = vec3(0.50, 0.58, 0.67);
  const vec3 ground = vec3(0.15, 0.17, 0.20);
  vec3 way = normalize(uForward + vAside);
  float below = max(-way.z, 0.0);
  vec3 shade = way.z > 0.0 ? mix(horizon, zenith, 1.2 * way.z / (way.z + 0.2))
                           : mix(horizon, ground, 1.04 * below / (below + 0.04));

  float reach = -uEye.z / (abs(way.z) > 1e-5 ? way.z : 1e-5);
  vec2 place = uEye.xy + way.xy * reach;
  vec2 pixel = pixelSize(place);
  float spacing = max(uGridStep, 1e-4);
  float fine = either(gridLines(place / spacing, pixel / spacing, uScreen.z));
  float coarse = either(gridLines(place / (8.0 * spacing), pixel / (8.0 * spacing), uScreen.z));
  vec2 axes = clamp(uScreen.z + 0.3 - abs(place) / pixel, 0.0, 1.0);
  float shown = uGridStep > 0.0 && reach > 0.0 ? min(abs(way.z) * 8.0, 1.0) : 0.0;
  shade = mix(shade, vec3(0.75, 0.80, 0.88), shown * max(0.07 * fine, 0.17 * coarse));
  shade = mix(shade, vec3(0.85, 0.36, 0.36), shown * 0.7 * axes.y);
  shade = mix(shade, vec3(0.42, 0.75, 0.42), shown * 0.7 * axes.x);
  colour = vec4(shade * uBrightness, 1.0);
}
