out vec4 colour;
uniform vec4 uColour;

void main() {
  colour = uColour;
}
