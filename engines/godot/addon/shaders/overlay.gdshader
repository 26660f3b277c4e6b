// Paint as a transparent coat over any material.
shader_type spatial;
render_mode blend_mix, depth_draw_never, cull_disabled;

#define INK_OVERLAY
#include "inkfield.gdshaderinc"

// It is drawn this share of the way to the eye, which moves no pixel, and wins over what it covers.
const float NEARER = 0.0004;

void vertex() {
    INKFIELD_VERTEX
    vec3 seen = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
    POSITION = PROJECTION_MATRIX * vec4(seen * (1.0 - NEARER), 1.0);
}

void fragment() {
    // Over nothing, the sampler gives each value times the coverage.
    InkMaterial nothing = InkMaterial(vec3(0.0), 0.0, 0.0, vec3(0.0), NORMAL, 0.0);
    InkMaterial coat = inkfield_shade(nothing, ink_rest_position, VERTEX, INV_VIEW_MATRIX);
    float amount = max(coat.coverage, 0.0001);
    ALPHA = coat.coverage;
    ALBEDO = INK_FROM_LINEAR(coat.albedo / amount);
    EMISSION = INK_FROM_LINEAR(coat.emission / amount);
    ROUGHNESS = coat.roughness / amount;
    METALLIC = coat.metalness / amount;
    NORMAL = coat.normal;
    // Any more, and the sky's reflection bleaches floors that are seen at a slant.
    SPECULAR = 0.3;
}
