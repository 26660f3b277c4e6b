// The built-in plants: vertex colours, a tint for each, and wind.
shader_type spatial;
render_mode cull_disabled;

uniform vec4 color : source_color = vec4(1.0);
uniform float roughness : hint_range(0.0, 1.0) = 0.9;
uniform float glow : hint_range(0.0, 1.0) = 0.0;
// Metres by which the top sways.
uniform float sway : hint_range(0.0, 1.0) = 0.0;
uniform float height = 1.0;
// Both sides are lit alike, and light passes through.
uniform bool is_leafy = false;

varying vec3 tint;

void vertex() {
    vec3 root = MODEL_MATRIX[3].xyz;
    float random = fract(dot(root, vec3(37.1, 11.7, 53.3)));
    float rise = clamp(VERTEX.y / height, 0.0, 1.0);
    float gust = 0.3 + 0.7 * sin(0.4 * (2.0 * root.x + root.z) - 1.7 * TIME);
    vec3 wind = vec3(0.9, 0.0, 0.45) * gust + vec3(-0.15, 0.0, 0.3) * sin(3.9 * TIME + 40.0 * random);
    VERTEX += sway * rise * rise * (wind * mat3(MODEL_MATRIX)) / length(MODEL_MATRIX[1].xyz);
    // The meshes' colours are sRGB, which eight bits hold best.
    tint = COLOR.rgb * mix(vec3(0.9, 0.94, 0.96), vec3(1.04, 1.02, 0.97), random);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
    tint = pow(tint, vec3(2.2));
#endif
}

void fragment() {
    ALBEDO = color.rgb * tint;
    ROUGHNESS = roughness;
    SPECULAR = is_leafy ? 0.1 : 0.5;
    EMISSION = glow * ALBEDO;
    NORMAL = is_leafy && !FRONT_FACING ? -NORMAL : NORMAL;
    BACKLIGHT = vec3(is_leafy ? 0.35 : 0.0);
}
