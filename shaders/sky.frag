// The game's sky: six overlapping squares, 700 from the eye, with V taken from the elevation.
#include "view.glsl"
#include "fog.glsl"

#ifdef WINDOW
in vec3 vWorld;
#else
in vec3 vAside;
#endif
out vec4 colour;

uniform sampler2D uCap;
uniform sampler2D uSide;

void main() {
#ifdef WINDOW
  vec3 way = normalize(vWorld - uEye);
#else
  vec3 way = normalize(uForward + vAside);
#endif
  vec3 size = abs(way);
  bool yWall = max(size.x, size.z) <= size.y * (10.0 / 7.0);
  bool xWall = max(size.y, size.z) <= size.x * (10.0 / 7.0);
  float depth = yWall ? size.y : xWall ? size.x : size.z;
  float across = yWall ? way.x * sign(way.y) : xWall ? way.y : way.x;
  vec2 uv = vec2(0.5 + 0.35 * across / depth, min(0.5 + 0.5 * way.z, 0.99999));
  vec3 texel = yWall || xWall ? textureLod(uSide, uv, 0.0).rgb : textureLod(uCap, uv, 0.0).rgb;
  float haze = fogAt(700.0 / depth) * (1.0 - clamp(way.z / 0.1, 0.0, 1.0));
  colour = vec4(mix(texel, uFogColour, haze), 1.0);
}
