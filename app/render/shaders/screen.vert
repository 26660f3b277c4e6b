// One triangle that covers the viewport, as far away as can be.

out vec2 screen; // 0 to 1

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen * 2.0 - 1.0, 1.0, 1.0);
}
