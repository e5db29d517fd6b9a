// Particles and flares. With a falloff they are round, and fade towards the rim.
in vec2 vUv;
in vec4 vColour;
out vec4 colour;

uniform sampler2D uTexture;
uniform float uFalloff;

void main() {
  colour = texture(uTexture, vUv) * vColour;
  if (uFalloff > 0.0) colour.a *= pow(max(1.0 - length(vUv * 2.0 - 1.0), 1e-6), uFalloff);
}
