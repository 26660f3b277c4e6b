// Places the particles of a burst by their numbers, each as a square that faces the camera.

const float SECONDS = 1.4;
const int SPARKLE = 0;
const int PUFF = 1;
const int LEAVES = 2;

layout(location = 0) in vec4 place;  // w: when it started
layout(location = 1) in vec4 ground; // the normal; w: the kind
layout(location = 2) in vec4 color;  // w: a seed

uniform mat4 view_projection;

out vec2 corner; // -1 to 1
flat out vec4 tint;
flat out int kind;

vec4 dice(uint seed) {
    uvec4 bits = seed * uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 12) * 0x297A2D39u;
    return vec4(bits >> 8) / 16777216.0;
}

void main() {
    const int CORNERS[6] = int[](0, 1, 2, 2, 1, 3);
    int number = CORNERS[gl_VertexID % 6];
    corner = vec2(number & 1, number >> 1) * 2.0 - 1.0;
    kind = int(ground.w);
    vec4 random = dice(uint(color.w) * 16u + uint(gl_VertexID / 6) + 1u);
    float age = clamp(((sun.w - place.w) / SECONDS - 0.15 * random.w) / (0.6 + 0.25 * random.z), 0.0, 1.0);
    float flown = 1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age);

    mat3 turn = basis(ground.xyz, abs(ground.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0));
    vec3 outward = turn * vec3(cos(6.2831853 * random.x), 0.0, sin(6.2831853 * random.x));
    // Bursts come one to a cell. Starting wide keeps them from showing the grid.
    vec3 center = place.xyz + outward * sqrt(random.y) * (0.45 + 0.3 * flown);
    vec3 vivid = color.rgb / max(max(color.r, color.g), max(color.b, 0.01));
    vec2 size = vec2(smoothstep(0.0, 0.1, age) * (1.0 - smoothstep(0.65, 1.0, age)));
    float spin = 0.0;
    if (kind == SPARKLE) {
        center += ground.xyz * (0.1 + (0.25 + 0.9 * random.z) * flown);
        size *= (0.06 + 0.08 * random.w) * (0.8 + 0.2 * sin(30.0 * age + 20.0 * random.y));
        tint = vec4(mix(vivid, vec3(1.0), 0.35), 1.0);
    } else if (kind == PUFF) {
        center += ground.xyz * (0.15 + (0.15 + 0.4 * random.z) * flown) + vec3(0.0, 0.2 * age, 0.0);
        size = vec2(step(0.001, age) * (0.1 + (0.12 + 0.14 * random.w) * flown));
        tint = vec4(mix(vivid, vec3(0.8), 0.75), 0.5 * smoothstep(0.0, 0.1, age) * (1.0 - age));
    } else if (kind == LEAVES) {
        center += ground.xyz * (0.1 + (0.5 + 0.8 * random.z) * flown) - vec3(0.0, 0.6 * age * age, 0.0);
        spin = 6.0 * random.x + 12.0 * (random.y - 0.5) * age;
        size *= (0.06 + 0.04 * random.w) * vec2(0.25 + 0.35 * abs(sin(8.0 * age + 9.0 * random.z)), 1.0);
        tint = vec4(mix(0.6 * vivid, vec3(0.85, 0.6, 0.08), 0.7 * random.w * random.w), 1.0);
    } else {
        center += ground.xyz * (0.06 + (1.2 + 2.0 * random.z) * age * (1.0 - age));
        size *= 0.025 + 0.025 * random.w;
        tint = vec4(mix(vivid, vec3(1.0), 0.15), 1.0);
    }
    vec2 offset = mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * (corner * size);
    // One that drifts up to the camera would fill the view.
    offset *= smoothstep(0.3, 1.2, length(center));
    gl_Position = view_projection * vec4(center + offset.x * right.xyz + offset.y * up.xyz, 1.0);
}
