// A level's static triangles.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

uniform mat4 view_projection;
uniform vec3 origin;
uniform vec4 base_color;

invariant gl_Position;
out vec3 position;
centroid out vec3 smooth_normal;
centroid out vec4 tint;
out vec2 uv;

void main() {
    position = origin + vertex_position;
    smooth_normal = vertex_normal;
    tint = vertex_color * base_color;
    uv = vertex_uv;
    gl_Position = view_projection * vec4(position, 1.0);
}
