// With BRIGHT, keeps what is bright enough to bloom. Without, blurs along one axis.
in vec2 vUv;
out vec4 colour;

uniform sampler2D uSource;
uniform vec2 uStep;

vec3 sampleAt(float steps) {
  return texture(uSource, vUv + uStep * steps).rgb;
}

void main() {
#ifdef BRIGHT
  const float threshold = 0.78;
  const float knee = 0.18;
  vec3 scene = sampleAt(0.0);
  float peak = max(scene.r, max(scene.g, scene.b));
  float soft = clamp(peak - threshold + knee, 0.0, 2.0 * knee);
  // It never passes 0.22, and is stored four times as bright so that its steps stay unseen.
  float kept = max(soft * soft / (4.0 * knee), peak - threshold) / max(peak, 1e-4);
  colour = vec4(4.0 * scene * kept, 1.0);
#else
  // A Gaussian of nine texels, in five bilinear taps.
  colour = vec4(sampleAt(0.0) * 0.227027 + (sampleAt(-1.384615) + sampleAt(1.384615)) * 0.316216 +
                (sampleAt(-3.230769) + sampleAt(3.230769)) * 0.070270, 1.0);
#endif
}
