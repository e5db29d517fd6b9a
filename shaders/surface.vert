// Brushes, terrain and props, in every view.
#include "view.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec2 aUv;
layout(location = 2) in vec4 aNormal;  // and the place across the face, as packVertex codes it

uniform vec4 uPlace;  // position and scale
uniform vec2 uTurn;   // where +x points
uniform vec2 uPan;

out vec3 vWorld;
out vec3 vNormal;
out vec2 vUv;
out vec2 vAcross;
invariant gl_Position;

vec3 turned(vec3 v) {
  return vec3(uTurn * v.x + vec2(-uTurn.y, uTurn.x) * v.y, v.z);
}

void main() {
  vWorld = uPlace.xyz + turned(aPosition) * uPlace.w;
  vNormal = turned(aNormal.xyz);
  vUv = aUv + uPan;
  int digits = int(round(aNormal.w * 8.0));
  vAcross = 0.5 * vec2(digits % 3, digits / 3);
  gl_Position = uViewProjection * vec4(vWorld, 1.0);
#ifdef FAR
  gl_Position.z = gl_Position.w * 0.999999;  // behind everything but the sky
#endif
}
