// The camera. Positions are in the world file's axes: z is up.
uniform mat4 uViewProjection;
uniform vec3 uEye;
uniform vec3 uForward;
uniform vec3 uRight;   // from the centre of the picture to its edge, at depth 1
uniform vec3 uUp;
uniform vec3 uScreen;  // width, height, and pixels to a point
uniform vec3 uDepthAxis;  // zero without a depth range
uniform vec2 uDepthRange;

bool isOutOfDepth(vec3 position) {
  float depth = dot(position, uDepthAxis);
  return depth < uDepthRange.x || depth > uDepthRange.y;
}

// Moves a point a little towards the eye, so that a line on a face wins the depth test.
vec4 pulledClip(vec3 position) {
  vec4 clip = uViewProjection * vec4(position, 1.0);
  bool orthographic = uViewProjection[0].w == 0.0 && uViewProjection[1].w == 0.0 &&
                      uViewProjection[2].w == 0.0;
  if (orthographic) return vec4(clip.xy, clip.z - 5e-6, clip.w);
  return uViewProjection * vec4(mix(position, uEye, 0.003), 1.0);
}
