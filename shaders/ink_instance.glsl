// An instance that the GPU has placed, for a vertex shader in GLSL 3.30 or later. Declare these
// four attributes, at the locations that you give ink_gl_placer_bind and in this order:
//
//   in vec4 root;  // from the pass's origin; w: scale
//   in vec4 turn;
//   in vec2 draws; // its rank, and a random number, from 0 to 1
//   in float sink;
//
// A vertex is at root.xyz + ink_instance_offset(...), where `anchor` and `height` are the
// ink_gl_draw's. Its normal is ink_instance_turn(turn, normal).

vec3 ink_instance_turn(vec4 turn, vec3 value) {
    return value + 2.0 * cross(turn.xyz, cross(turn.xyz, value) + turn.w * value);
}

vec3 ink_instance_offset(vec4 root, vec4 turn, float sink, vec3 anchor, vec3 height, vec3 vertex) {
    return root.w * ink_instance_turn(turn, vertex - anchor - sink * height);
}
