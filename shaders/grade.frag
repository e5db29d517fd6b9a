// The game's colour grade: contrast, saturation, vignette, then bloom.
in vec2 vUv;
out vec4 colour;

uniform sampler2D uScene;
uniform sampler2D uBloom;

void main() {
  vec3 graded = (texelFetch(uScene, ivec2(gl_FragCoord.xy), 0).rgb - 0.5) * 1.06 + 0.5;
  graded = mix(vec3(dot(graded, vec3(0.2126, 0.7152, 0.0722))), graded, 1.10);
  graded *= 1.0 - 0.44 * dot(vUv - 0.5, vUv - 0.5);
  colour = vec4(clamp(graded, 0.0, 1.0) + 0.85 / 4.0 * texture(uBloom, vUv).rgb, 1.0);
}
