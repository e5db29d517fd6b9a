// How much of a pixel lies on the lines at whole numbers, for each axis. `pixel` is the pixel's size
// in cells. Lines fade out before they come close enough to shimmer.
vec2 gridLines(vec2 cells, vec2 pixel, float width) {
  vec2 away = abs(fract(cells + 0.5) - 0.5) / pixel;
  return clamp(0.5 * width + 0.5 - away, 0.0, 1.0) * clamp((0.3 - pixel) * 4.5, 0.0, 1.0);
}

float either(vec2 lines) {
  return max(lines.x, lines.y);
}

vec2 pixelSize(vec2 cells) {
  vec2 dx = dFdx(cells);
  vec2 dy = dFdy(cells);
  return sqrt(dx * dx + dy * dy) + 1e-7;
}
