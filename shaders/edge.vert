#include "view.glsl"

layout(location = 0) in vec3 aPosition;

void main() {
  gl_Position = pulledClip(aPosition);
}
