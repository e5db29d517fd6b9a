// One triangle that covers the picture, at the far plane.
#include "view.glsl"

out vec2 vUv;
out vec3 vAside;  // from the centre of the picture, at depth 1

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  vUv = corner * 0.5 + 0.5;
  vAside = uRight * corner.x + uUp * corner.y;
  gl_Position = vec4(corner, 1.0, 1.0);
}
