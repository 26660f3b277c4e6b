// The zone maps' strongest layer, over a plan of the level.

uniform sampler2D plan; // brightness, and whether there is ground
uniform sampler2D zones;
uniform sampler2D fifth_zone;
uniform vec4 colors[5];

in vec2 screen;
out vec4 result;

void main() {
    vec2 place = vec2(screen.x, 1.0 - screen.y);
    vec2 ground = texture(plan, place).rg;
    vec4 four = texture(zones, place);
    float weights[5] = float[](four.r, four.g, four.b, four.a, texture(fifth_zone, place).r);
    vec4 strongest = vec4(0.0);
    for (int channel = 0; channel < 5; channel++) {
        if (weights[channel] > strongest.a) {
            strongest = vec4(colors[channel].rgb, weights[channel]);
        }
    }
    vec3 color = mix(vec3(0.72, 0.75, 0.8) * ground.x, strongest.rgb * min(0.3 + ground.x, 1.0),
                     smoothstep(0.25, 0.55, strongest.a));
    result = vec4(color, ground.y);
}
