// A level's triangles, static, moved or skinned.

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

#ifdef OWN_CANVAS
uniform mat3x4 placement; // its rows, from the mesh's space to the camera's
out vec3 rest_position;

// A normal of zero stays so.
void transform(mat3x4 rows) {
    position = vec4(position, 1.0) * rows;
    smooth_normal = inverse(mat3(rows)) * smooth_normal;
    smooth_normal *= inversesqrt(max(dot(smooth_normal, smooth_normal), 1e-30));
}
#endif

#ifdef SKINNED
layout(location = 4) in mat2x4 vertex_joints;
layout(location = 6) in mat2x4 vertex_weights;
uniform samplerBuffer joints; // three rows each

mat3x4 blend_joints() {
    mat3x4 sum = mat3x4(0.0);
    for (int held = 0; held < 8; held++) {
        int first = 3 * int(vertex_joints[held / 4][held % 4]);
        sum += vertex_weights[held / 4][held % 4] *
               mat3x4(texelFetch(joints, first), texelFetch(joints, first + 1),
                      texelFetch(joints, first + 2));
    }
    return sum;
}
#endif

void main() {
    smooth_normal = vertex_normal;
#ifdef OWN_CANVAS
    position = rest_position = vertex_position;
#ifdef SKINNED
    transform(blend_joints());
#endif
    transform(placement);
#else
    position = origin + vertex_position;
#endif
    tint = vertex_color * base_color;
    uv = vertex_uv;
    gl_Position = view_projection * vec4(position, 1.0);
}
