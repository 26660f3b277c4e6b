// The sky behind everything.

in vec2 screen;
out vec4 result;

void main() {
    vec2 across = (screen * 2.0 - 1.0) * vec2(right.w, up.w);
    vec3 direction = normalize(forward.xyz + across.x * right.xyz + across.y * up.xyz);
    result = vec4(to_display(sky_color(direction)), 0.0);
}
