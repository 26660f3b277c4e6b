// Plants spring up, sway in the wind, thin out with distance, and shrink away when removed.

const float GROW_SECONDS = 0.7;
const float WILT_SECONDS = 0.35;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 root;   // w: scale
layout(location = 5) in vec4 ground; // the normal; w: yaw
layout(location = 6) in vec4 life;   // planted, removed, rank, tint

uniform mat4 view_projection;
uniform vec3 origin;
uniform vec3 growth; // the mesh's height, 1 for vegetation, and the distance where thinning begins
uniform vec4 base_color;
uniform vec4 material;

out vec3 position;
centroid out vec3 smooth_normal;
centroid out vec4 tint;
out vec2 uv;
flat out vec3 finish; // roughness, metalness, and how much light passes through

float size_now(float distance_away) {
    float left = 1.0 - clamp((sun.w - life.x - 0.25 * life.w) / GROW_SECONDS, 0.0, 1.0);
    float spring = 1.0 + left * left * (1.5 - 2.5 * left);
    float wilt = clamp((sun.w - life.y) / WILT_SECONDS, 0.0, 1.0);
    float share = growth.z * growth.z / max(distance_away * distance_away, 1e-4);
    return spring * (1.0 - wilt * wilt) * clamp(5.0 - 4.0 * life.z / share, 0.0, 1.0);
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
    // Vegetation on a slope grows toward the sky.
    vec3 axis = normalize(ground.xyz + vec3(0.0, 4.0 * growth.y * step(0.5, ground.y), 0.0));
    mat3 turn = basis(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0));
    float cosine = cos(ground.w);
    float sine = sin(ground.w);
    turn *= mat3(cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, cosine);

    float size = root.w * size_now(length(foot));
    float rise = clamp(vertex_position.y / growth.x, 0.0, 1.0);
    float bend = 0.09 * growth.y * rise * rise * sqrt(growth.x);
    position = foot + size * (turn * vertex_position + bend * wind_at(foot + eye.xyz));
    smooth_normal = turn * vertex_normal;
    tint = vertex_color * base_color;
    tint.rgb *= mix(vec3(0.8, 0.88, 0.92), vec3(1.1, 1.04, 0.94), life.w);
    uv = vertex_uv;
    finish = vec3(material.xy, growth.y);
    gl_Position = view_projection * vec4(position, 1.0);
}
