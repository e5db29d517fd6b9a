// The editor's shading: an even light, the edges of faces, and a grid where a texture is missing.
#include "view.glsl"
#include "grid.glsl"

in vec3 vWorld;
in vec3 vNormal;
in vec2 vUv;
in vec2 vAcross;
out vec4 colour;

uniform sampler2D uTexture;
uniform vec4 uColour;
uniform vec4 uEdge;
uniform float uCutoff;
uniform float uLit;
uniform float uGridStep;
uniform vec2 uDepthShade;  // the nearest and the farthest depth in a drawing
uniform float uContours;

void main() {
#ifdef CUT
  if (isOutOfDepth(vWorld)) discard;
#endif
  colour = uColour;
#ifdef TEXTURED
  colour *= texture(uTexture, vUv);
#ifdef MASKED
  if (colour.a < uCutoff * uColour.a) discard;
#endif
  // Near the game's gamma, for which textures are made, with the dark ones lifted.
  colour.rgb = sqrt(colour.rgb);
  colour.rgb *= 1.35 - 0.35 * colour.rgb;
#endif
#ifdef TILED
  colour.rgb *= 1.0 - 0.13 * either(gridLines(vUv, pixelSize(vUv), uScreen.z));
#endif

  // Each axis has its own brightness, so that no two faces of a box look alike.
  float light = 0.70 + dot(vNormal, vec3(0.075, 0.035, 0.22)) + 0.06 * abs(vNormal.x) +
                0.04 * abs(vNormal.z);
  colour.rgb *= mix(vec3(1.0), vec3(light) + vec3(-0.05, -0.01, 0.06) * (1.0 - light), uLit);

#ifdef DRAWING
  // With no perspective, only the shade says what is nearer.
  float far = (dot(vWorld, uForward) - uDepthShade.x) / max(uDepthShade.y - uDepthShade.x, 1.0);
  colour.rgb *= mix(1.25, 0.7, clamp(far, 0.0, 1.0));
#endif
  // A terrain's contour lines, 1 apart and stronger at every fifth. Level ground has none.
  vec2 levels = vWorld.zz / vec2(1.0, 5.0);
  vec2 levelPixel = pixelSize(levels);
  vec2 contours = gridLines(levels, levelPixel, uScreen.z) * step(1e-5, levelPixel.x);
  colour.rgb *= 1.0 - uContours * either(contours * vec2(0.13, 0.26));

  // The snapping grid, as dots on floors.
  vec2 cells = vWorld.xy / max(uGridStep, 1e-4);
  vec2 cellPixel = pixelSize(cells);
  vec2 dots = gridLines(cells, cellPixel, 2.0 * uScreen.z) * clamp(1.5 - 18.0 * cellPixel, 0.0, 1.0);
  colour.rgb *= 1.0 - (uGridStep > 0.0 && vNormal.z > 0.995 ? 0.2 * dots.x * dots.y : 0.0);

  vec2 pixel = pixelSize(vAcross);
  vec2 away = min(vAcross, 1.0 - vAcross) / pixel;
  float edge = either(clamp(uScreen.z + 0.4 - away, 0.0, 1.0) * clamp((0.4 - pixel) * 3.5, 0.0, 1.0));
  colour = mix(colour, vec4(uEdge.rgb, 1.0), edge * uEdge.a);
}
