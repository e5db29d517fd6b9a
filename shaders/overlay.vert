// Fills, and lines that are widened on the screen.
#include "view.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aOtherEnd;
layout(location = 2) in vec2 aLine;  // the width, 0 for a fill and negative at the second end; the side
layout(location = 3) in vec4 aColour;

out vec3 vWorld;
flat out vec4 vColour;
flat out float vHalfWidth;
out vec2 vAside;  // pixels from the line's middle, times w; and w, to undo the perspective

// The end of a line that reaches behind the eye, brought to just before the near plane.
vec4 clipped(vec4 end, vec4 other) {
  float mine = end.z + 0.99 * end.w;
  float theirs = other.z + 0.99 * other.w;
  return mine < 0.0 && theirs > 0.0 ? mix(end, other, mine / (mine - theirs)) : end;
}

void main() {
  vWorld = aPosition;
  vColour = aColour;
  vHalfWidth = 1e3;
  gl_Position = pulledClip(aPosition);
  vAside = vec2(0.0, gl_Position.w);
  if (aLine.x == 0.0) return;

  vec4 farEnd = pulledClip(aOtherEnd);
  vec4 here = clipped(gl_Position, farEnd);
  vec4 there = clipped(farEnd, gl_Position);
  vec2 along = (there.xy / there.w - here.xy / here.w) * uScreen.xy * sign(aLine.x);
  along *= inversesqrt(max(dot(along, along), 1e-12));
  vHalfWidth = 0.5 * abs(aLine.x) * uScreen.z + 0.5;
  float aside = aLine.y * vHalfWidth;
  vAside = vec2(aside, 1.0) * here.w;
  gl_Position = here + vec4(vec2(-along.y, along.x) * aside * 2.0 / uScreen.xy * here.w, 0.0, 0.0);
}
