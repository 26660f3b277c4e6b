// A blade of grass, darker toward its root and folded along its midrib.

in vec3 position;
centroid in vec3 root_light;
centroid in vec3 tip_light;
centroid in vec2 place_on_blade;

out vec4 result;

void main() {
    vec3 color = sward_color(Sward(root_light, tip_light), clamp(place_on_blade.y, 0.0, 1.0));
    color *= 1.0 + 0.13 * clamp(4.0 * place_on_blade.x, -1.0, 1.0);
    result = through_air(color, position);
    result.a *= 0.15;
}
