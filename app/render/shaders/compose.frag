// Darkens the picture by its occlusion, and smooths edges if it was not multisampled.

const vec3 SHADE = vec3(0.40, 0.41, 0.48);

uniform sampler2D base_texture;
uniform sampler2D occlusion_texture;
uniform bool smooth_edges;

in vec2 screen;
out vec4 result;

float brightness(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(base_texture, 0) - 1);
    return dot(texelFetch(base_texture, pixel, 0).rgb, vec3(0.3, 0.55, 0.15));
}

// Blurs along an edge, never across it.
vec4 smoothed() {
    float rising = brightness(ivec2(1, 1)) - brightness(ivec2(-1, -1));
    float falling = brightness(ivec2(1, -1)) - brightness(ivec2(-1, 1));
    vec2 along = vec2(falling - rising, falling + rising);
    vec2 reach = 0.7 * along / (length(along) + 0.04) / vec2(textureSize(base_texture, 0));
    return 0.5 * (texture(base_texture, screen + reach) + texture(base_texture, screen - reach));
}

void main() {
    vec4 color = smooth_edges ? smoothed() : texelFetch(base_texture, ivec2(gl_FragCoord.xy), 0);
    float occlusion = texture(occlusion_texture, screen).r * color.a;
    result = vec4(color.rgb * mix(vec3(1.0), SHADE, occlusion), 1.0);
}
