// Plants spring up, sway in the wind, thin out with distance, and shrink away when removed.

const float GROW_SECONDS = 0.7;
const float WILT_SECONDS = 0.35;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat3x4 rows; // an ink_instance_transform
layout(location = 7) in vec4 root;   // w: scale
layout(location = 8) in vec4 life;   // planted, removed, rank, tint

uniform mat4 view_projection;
uniform vec3 origin;
uniform vec4 growth;    // the model's foot and height, 1 if it sways, and 1 if light passes through
uniform vec2 distances; // where thinning begins, and where the last plant is gone
uniform vec4 base_color;
uniform vec4 material;

out vec3 position;
centroid out vec3 smooth_normal;
centroid out vec4 tint;
out vec2 uv;
out vec3 grain;
flat out vec3 finish; // roughness, metalness, and how much light passes through

float size_now(float distance_away) {
    float left = 1.0 - clamp((sun.w - life.x - 0.25 * life.w) / GROW_SECONDS, 0.0, 1.0);
    float spring = 1.0 + left * left * (1.5 - 2.5 * left);
    float wilt = clamp((sun.w - life.y) / WILT_SECONDS, 0.0, 1.0);
    // Each plant has shrunk away by the time that culling leaves it out.
    float beyond = distance_away / distances.x;
    float kept = min(5.0 - 5.0 * life.z * beyond * beyond, 10.0 - 10.0 * distance_away / distances.y);
    return spring * (1.0 - wilt * wilt) * clamp(kept, 0.0, 1.0);
}

vec3 wind_at(vec3 place) {
    // Whole numbers of waves fit the period of `eye`.
    const float WAVE = 6.2831853 / 16.0;
    float gust = sin(WAVE * (2.0 * place.x + place.z) - 1.7 * sun.w);
    float flutter = sin(3.9 * sun.w + 40.0 * life.w);
    return vec3(0.9, 0.0, 0.45) * (0.3 + 0.7 * gust) + vec3(-0.15, 0.0, 0.3) * flutter;
}

void main() {
    vec3 foot = origin + root.xyz;
    vec3 offset = vec4(vertex_position, 1.0) * rows - root.xyz;
    float rise = clamp((vertex_position.y - growth.x) / growth.y, 0.0, 1.0);
    float bend = 0.09 * growth.z * rise * rise * sqrt(growth.y * root.w);
    position = foot + size_now(length(foot)) * (offset + bend * wind_at(foot + eye.xyz));
    smooth_normal = vec4(vertex_normal, 0.0) * rows / root.w;
    tint = vertex_color * base_color;
#ifdef COATED
    // Of the model's own colours, only the light and dark stay.
    tint.rgb = base_color.rgb * mix(0.1, 1.0, sqrt(dot(vertex_color.rgb, vec3(0.3, 0.6, 0.1))));
#endif
    tint.rgb *= mix(vec3(0.8, 0.88, 0.92), vec3(1.1, 1.04, 0.94), life.w);
    uv = vertex_uv;
    grain = vertex_position * root.w;
    finish = vec3(material.xy, growth.w);
    gl_Position = view_projection * vec4(position, 1.0);
}
