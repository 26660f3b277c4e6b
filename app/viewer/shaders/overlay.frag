#version 330 core
// A glyph from the atlas, or a rounded box if the source has no width.

uniform sampler2D atlas;

in vec2 within;
flat in vec2 size;
flat in vec4 source;
flat in vec4 tint;

out vec4 result;

void main() {
    float radius = max(source.x, 0.5);
    float outside = length(max(abs(within - 0.5 * size) - 0.5 * size + radius, 0.0)) - radius;
    float letter = texelFetch(atlas, ivec2(source.xy + within), 0).r;
    float cover = source.z > 0.0 ? pow(letter, 0.8) : clamp(0.5 - outside, 0.0, 1.0);
    result = vec4(tint.rgb, tint.a * cover);
}
