in vec2 vTexel;
flat in vec4 vColour;
out vec4 colour;

uniform sampler2D uAtlas;

void main() {
  colour = vec4(vColour.rgb, vColour.a * texture(uAtlas, vTexel / vec2(textureSize(uAtlas, 0))).r);
}
