// Places a patch's vertices by their numbers. The outer ring hangs down as a skirt, which hides
// the cracks between patches of different detail.

const int SQUARES = 32;

uniform mat4 view_projection;

invariant gl_Position;
out vec3 position;

void main() {
    ivec2 vertex = ivec2(gl_VertexID % (SQUARES + 3), gl_VertexID / (SQUARES + 3)) - 1;
    ivec2 inner = clamp(vertex, 0, SQUARES);
    ivec2 first = ivec2(patch_place.xy);
    ivec2 place = min(first + inner * int(patch_place.z), last_sample());
    bool on_border = any(equal(place, ivec2(0))) || any(equal(place, last_sample()));
    float drop = vertex == inner || (on_border && rim == 0) ? 0.0 : patch_place.w;
    vec2 across = vec2(place - first) * terrain.x;
    position = origin + vec3(across.x, height_at(place) - drop, across.y);
    gl_Position = view_projection * vec4(position, 1.0);
}
