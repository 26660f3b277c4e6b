// What the fragments of a surface with its own canvas know of its rest space.

in vec3 rest_position;

#ifdef CELL_STRIP
struct InkCanvas {
    ivec4 cell;
    vec4 offset;
};
#endif

uniform InkCanvas canvas;

// The triangle's normal at rest, on the side that is seen. A mirror turns the screen's axes over.
vec3 rest_face() {
    return face_normal_at(rest_position) * (canvas.cell.w < 0 ? -1.0 : 1.0);
}
