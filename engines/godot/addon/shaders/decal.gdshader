// The built-in decals, drawn by distances from the middle of a square.
shader_type spatial;
render_mode depth_draw_never;

uniform int pattern : hint_enum("Ring", "Crack", "Rune", "Splash");
uniform vec4 color : source_color = vec4(1.0);

// From the outline of a regular polygon, whose sides are this far from its middle.
float from_polygon(float reach, float angle, float sides, float inner) {
    float wedge = TAU / sides;
    return abs(reach * cos(mod(angle, wedge) - 0.5 * wedge) - inner);
}

void fragment() {
    vec2 place = 2.0 * UV - 1.0;
    float reach = length(place);
    float angle = atan(place.y, place.x) + TAU;
    float gap = abs(reach - 0.88) - 0.05;
    if (pattern == 1) {
        float ray = sin(3.5 * angle + 0.3 * asin(sin(19.0 * reach + 3.0 * floor(3.5 * angle / PI + 0.5))));
        gap = 0.3 * abs(ray) * reach - 0.03 * (0.95 - reach);
    } else if (pattern == 2) {
        float star = min(from_polygon(reach, angle, 3.0, 0.39), from_polygon(reach, angle + PI, 3.0, 0.39));
        gap = min(min(abs(reach - 0.93), abs(reach - 0.78)), min(star, abs(reach - 0.2))) - 0.016;
    } else if (pattern == 3) {
        gap = reach - 0.55 - 0.38 * pow(0.5 + 0.5 * sin(9.0 * angle), 4.0) * (0.7 + 0.3 * sin(4.0 * angle));
    }
    ALBEDO = color.rgb;
    EMISSION = pattern == 2 ? 0.4 * color.rgb : vec3(0.0);
    ALPHA = color.a * clamp(0.5 - gap / max(length(fwidth(place)), 0.001), 0.0, 1.0);
}
