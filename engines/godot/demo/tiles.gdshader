// Slabs laid out in world space, so that the arena needs no textures. It knows nothing of paint.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.8);
uniform float size = 2.0;

const float JOINT = 0.012;

varying vec3 place;
varying vec3 facing;

void vertex() {
    place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    facing = abs(MODEL_NORMAL_MATRIX * NORMAL);
}

void fragment() {
    vec2 slab = (facing.y > 0.5 ? place.xz : facing.x > facing.z ? place.zy : place.xy) / size;
    vec2 to_joint = 0.5 - abs(fract(slab) - 0.5);
    vec2 blur = fwidth(slab);
    vec2 joint = (1.0 - smoothstep(vec2(JOINT), JOINT + blur, to_joint)) * JOINT / (JOINT + 0.5 * blur);
    float shade = fract(sin(dot(floor(slab), vec2(12.9, 78.2))) * 437.5);
    // The Compatibility renderer's colours are sRGB here, where the same factor darkens more.
    float tone = (0.86 + 0.14 * shade) * (1.0 - 0.5 * max(joint.x, joint.y));
    ALBEDO = color * (OUTPUT_IS_SRGB ? pow(tone, 1.0 / 2.2) : tone);
    ROUGHNESS = 0.85;
}
