// Ambient occlusion from the depth buffer. Each pixel of a 4 x 4 tile turns the spiral of taps
// differently, and blur.frag averages the tile.

#ifdef FAST
const int TAPS = 5;
#else
const int TAPS = 14;
#endif
const float RADIUS = 2.2; // metres

uniform sampler2D depth_texture;

out vec4 result;

vec3 point_at(ivec2 pixel) {
    ivec2 size = textureSize(depth_texture, 0);
    pixel = clamp(pixel, ivec2(0), size - 1);
    float depth = view_depth(texelFetch(depth_texture, pixel, 0).r);
    return vec3(((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * vec2(right.w, up.w), 1.0) * depth;
}

// Toward the neighbour that is on the same surface.
vec3 tangent(ivec2 pixel, vec3 center, ivec2 stride) {
    vec3 after = point_at(pixel + stride) - center;
    vec3 before = center - point_at(pixel - stride);
    ivec2 size = textureSize(depth_texture, 0);
    bool use_after = any(lessThan(pixel - stride, ivec2(0))) ||
                     (abs(after.z) < abs(before.z) && all(lessThan(pixel + stride, size)));
    return use_after ? after : before;
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    ivec2 pixel = 2 * tile;
    vec3 center = point_at(pixel);
    vec3 normal = normalize(cross(tangent(pixel, center, ivec2(0, 1)),
                                  tangent(pixel, center, ivec2(1, 0))));
    float height = float(textureSize(depth_texture, 0).y);
    float pixels_per_meter = 0.5 * height / (up.w * center.z);
    float reach = min(RADIUS * pixels_per_meter, 0.22 * height);
    float radius = reach / pixels_per_meter;
    float turn = float(((tile.x & 3) * 4 + (tile.y & 3)) * 7 & 15) / 16.0;
    vec2 direction = vec2(cos(6.2831853 * turn), sin(6.2831853 * turn));
    float blocked = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float along = (float(tap) + fract(5.0 * turn)) / float(TAPS);
        vec3 away = point_at(pixel + ivec2(direction * (2.0 + reach * along * sqrt(along)))) - center;
        float span = length(away) + 1e-4;
        blocked += max(dot(away, normal) / span - 0.12, 0.0) * clamp(2.0 - span / radius, 0.0, 1.0);
        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction;
    }
    // Far away, the steps of the depth buffer would pass for ledges.
    float trust = clamp(2.0 - center.z * center.z / (lens.x * 16777216.0) * 100.0, 0.0, 1.0);
    result = vec4(min(3.2 * blocked / float(TAPS), 1.0) * trust);
}
