// The shapes of particles: a star, a wisp, a leaf and a dot.

const int SPARKLE = 0;
const int PUFF = 1;
const int LEAVES = 2;

in vec2 corner;
flat in vec4 tint;
flat in int kind;

out vec4 result;

void main() {
    float radius = length(corner);
    vec3 color = tint.rgb;
    float opacity = 1.0 - smoothstep(0.8, 1.0, radius);
    if (kind == SPARKLE) {
        float core = max(1.0 - radius, 0.0);
        opacity = 1.0 - smoothstep(0.75, 1.0, sqrt(abs(corner.x)) + sqrt(abs(corner.y)));
        opacity = max(opacity, 0.7 * core * core);
        color += 3.0 * core * core * core;
    } else if (kind == PUFF) {
        opacity = 1.0 - smoothstep(0.2, 1.0, radius);
        color *= 0.9 + 0.2 * corner.y;
    } else if (kind == LEAVES) {
        opacity = 1.0 - smoothstep(0.85, 1.0, abs(corner.x) + corner.y * corner.y);
        color *= corner.x > 0.0 ? 1.0 : 0.7;
    }
    result = vec4(to_display(color), opacity * tint.a);
}
