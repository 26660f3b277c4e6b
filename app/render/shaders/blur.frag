// Averages occlusion over a 4 x 4 tile, but not across steps in depth.

uniform sampler2D depth_texture;
uniform sampler2D occlusion_texture;

in vec2 screen;
out vec4 result;

void main() {
#ifdef FAST
    vec2 texel = 1.0 / vec2(textureSize(occlusion_texture, 0));
    result = 0.25 * (texture(occlusion_texture, screen + texel * vec2(-1.5, -1.5)) +
                     texture(occlusion_texture, screen + texel * vec2(0.5, -1.5)) +
                     texture(occlusion_texture, screen + texel * vec2(-1.5, 0.5)) +
                     texture(occlusion_texture, screen + texel * vec2(0.5, 0.5)));
#else
    ivec2 tile = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(occlusion_texture, 0) - 1;
    float depth = view_depth(texelFetch(depth_texture, 2 * tile, 0).r);
    vec2 sum = vec2(0.0);
    for (int index = 0; index < 16; index++) {
        ivec2 other = clamp(tile + ivec2(index & 3, index >> 2) - 2, ivec2(0), last);
        float gap = abs(view_depth(texelFetch(depth_texture, 2 * other, 0).r) - depth) / depth;
        sum += vec2(texelFetch(occlusion_texture, other, 0).r, 1.0) * clamp(2.0 - 25.0 * gap, 0.0, 1.0);
    }
    result = vec4(sum.x / sum.y);
#endif
}
