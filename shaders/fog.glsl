uniform vec3 uFogColour;
uniform vec3 uFog;  // start, 1 / (end - start), density

float fogAt(float distanceToEye) {
  float beyond = max(distanceToEye - uFog.x, 0.0);
  return min(min(1.0 - exp(-beyond * uFog.z), beyond * uFog.y), 1.0);
}
