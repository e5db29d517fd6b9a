// The game's surface shading. Texels are not decoded from sRGB, yet gamma is applied.
#include "view.glsl"
#include "fog.glsl"

in vec3 vWorld;
in vec3 vNormal;
in vec2 vUv;
out vec4 colour;

uniform sampler2D uTexture;
uniform vec4 uTint;  // and the surface's alpha
uniform vec3 uGain;
uniform vec3 uGlow;
uniform float uCutoff;
uniform vec3 uAmbient;
uniform float uHeadlight;

uniform int uSunCount;  // these come first
uniform int uLightCount;
uniform vec4 uLightPlace[64];   // position and radius; for a sun, the way to it
uniform vec4 uLightColour[64];  // and the outer cone's cosine
uniform vec4 uLightCone[64];    // axis, and 1 / (inner - outer)

vec3 diffuse = vec3(0.0);
vec3 specular = vec3(0.0);

void shine(vec3 radiance, vec3 toLight, vec3 normal, vec3 toEye) {
  float facing = dot(normal, toLight);
  vec3 halfway = toLight + toEye;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
  float gloss = max(dot(normal, halfway), 0.0);
  gloss *= gloss * gloss;
  gloss *= gloss;
  float grazing = 1.0 - max(dot(toEye, halfway), 0.0);
  float fresnel = 0.03 + 0.97 * grazing * (grazing * grazing) * (grazing * grazing);
  diffuse += radiance * max(facing, 0.0);
  specular += radiance * (facing > 0.0 ? 0.25 * gloss * gloss * fresnel : 0.0);
}

float eased(float part) {
  part = clamp(part, 0.0, 1.0);
  return part * part * (3.0 - 2.0 * part);
}

void main() {
  vec4 texel = texture(uTexture, vUv);
#ifdef MASKED
  if (texel.a < uCutoff) discard;
#endif
  float eyeDistance = distance(uEye, vWorld);
#ifdef LIT
  vec3 toEye = (uEye - vWorld) / eyeDistance;
  vec3 normal = normalize(vNormal);
  diffuse = vec3(uHeadlight * max(dot(normal, toEye), 0.0));
  for (int i = 0; i < uSunCount; ++i) shine(uLightColour[i].rgb, uLightPlace[i].xyz, normal, toEye);
#endif

  vec3 scatter = vec3(0.0);
#ifdef LAMPS
  for (int i = uSunCount; i < uLightCount; ++i) {
    vec4 place = uLightPlace[i];
    vec4 light = uLightColour[i];
    vec3 toLight = place.xyz - vWorld;
    float d = max(length(toLight), 1e-4);
    scatter += light.rgb * (d < place.w ? 0.3 / (1.0 + 0.1 * d) : 0.0);
#ifdef LIT
    vec4 cone = uLightCone[i];
    toLight /= d;
    float edge = place.w > 0.0 ? eased((d / place.w - 0.65) / 0.35) : 0.0;
    float fall = (1.0 - edge) / (1.0 + (0.07 + 0.017 * d) * d);
    shine(light.rgb * (fall * eased((-dot(toLight, cone.xyz) - light.a) * cone.w)), toLight, normal, toEye);
#endif
  }
#endif

#ifdef LIT
  vec3 lit = texel.rgb * ((uTint.rgb + specular) * diffuse + uTint.rgb * 0.33 * uAmbient);
#else
  vec3 lit = texel.rgb * uTint.rgb;
#endif
  vec3 shown = pow(max(lit * uGain + uGlow, 0.0), vec3(1.0 / 2.2));
  colour = vec4(mix(shown, uFogColour + scatter, fogAt(eyeDistance)), texel.a * uTint.a);
}
