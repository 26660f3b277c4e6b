// Stretches a sphere, whose vertices are placed by their numbers.

const int SIDES = 12;
const int BANDS = 8;

layout(location = 0) in vec3 center;
layout(location = 1) in vec3 ahead;
layout(location = 2) in vec3 radii;
layout(location = 3) in vec4 color; // w: roughness

uniform mat4 view_projection;

out vec3 position;
centroid out vec3 smooth_normal;
centroid out vec4 tint;
out vec2 uv;
flat out vec3 finish;

void main() {
    float around = 6.2831853 * float(gl_VertexID % SIDES) / float(SIDES);
    float along = 3.1415927 * float(gl_VertexID / SIDES) / float(BANDS);
    vec3 point = vec3(sin(along) * vec2(sin(around), cos(around)), -cos(along));
    vec3 top = abs(ahead.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    mat3 turn = basis(normalize(top - ahead * dot(top, ahead)), ahead);
    position = center + turn * (point * radii);
    smooth_normal = normalize(turn * (point / radii));
    tint = vec4(color.rgb, 1.0);
    uv = vec2(0.0);
    finish = vec3(color.w, 0.0, 0.0);
    gl_Position = view_projection * vec4(position, 1.0);
}
