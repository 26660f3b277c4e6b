#version 330 core
// One box or glyph of the overlay.

layout(location = 0) in vec4 box;
layout(location = 1) in vec4 glyph;
layout(location = 2) in vec4 color;

uniform vec2 screen_size;

out vec2 within; // pixels from the box's corner
flat out vec2 size;
flat out vec4 source;
flat out vec4 tint;

void main() {
    within = box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    size = box.zw;
    source = glyph;
    tint = color;
    gl_Position = vec4(((box.xy + within) / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
