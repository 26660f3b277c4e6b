// A surface of the level, with its paint.

uniform uvec2 layer_masks; // of the front and the back

in vec3 position;
out vec4 result;

#ifdef TERRAIN

// Each scale fades out before its repeats would show.
float noise_at(vec2 place, float repeat) {
    float fade = clamp(1.0 - length(position) / (5.0 * repeat), 0.0, 1.0);
    return (texture(noise_texture, place / repeat).r - 0.5) * fade;
}

uniform sampler2D ground_map; // see wilds/wilds.h

// The floor of each biome of wilds.yaml, worn bare along paths and paved in ruins.
vec3 wild_color(vec2 place, float mottle) {
    const float MAP_METRES = 1024.0;
    const float EDGE_METRES = 16.0;
    vec4 map = textureLod(ground_map, place / MAP_METRES, 0.0);
    float fine = noise_at(place, 4.0);
    float biome = map.r + 0.05 * mottle;
    vec3 color = mix(vec3(0.06, 0.15, 0.06), vec3(0.10, 0.24, 0.04), smoothstep(0.33, 0.41, biome));
    color = mix(color, vec3(0.20, 0.35, 0.05), smoothstep(0.49, 0.56, biome));
    color = mix(color, vec3(0.36, 0.29, 0.06), smoothstep(0.62, 0.70, biome));
    vec3 outside = (map.gba - 0.5) * EDGE_METRES + 0.9 * noise_at(place, 16.0) + 0.5 * fine;
    color = mix(vec3(0.22, 0.38, 0.06), color, smoothstep(-3.0, 3.0, outside.y));
    color = mix(vec3(0.42, 0.29, 0.15) * (1.0 + 0.4 * fine), color, smoothstep(-0.5, 0.1, outside.x));

    vec2 slabs = place + vec2(0.5 * floor(place.y), 0.0);
    float wear = fract(sin(dot(mod(floor(slabs), 64.0), vec2(12.9898, 78.233))) * 437.585);
    vec2 inset = 0.5 - abs(fract(slabs) - 0.5);
    float joint = (1.0 - smoothstep(0.02, 0.06, min(inset.x, inset.y))) / (1.0 + 0.04 * length(position));
    float paved = step(outside.z, -1.0 - 6.0 * wear * wear) * (1.0 - 0.85 * joint);
    return mix(color, vec3(0.40, 0.38, 0.34) * (0.8 + 0.35 * fract(7.0 * wear)), paved);
}

// Paint is read on the heightfield's true triangle, however coarse the patch that is drawn.
Surface bare_surface(out vec3 point, out vec3 face, out float alpha) {
    vec2 grid = (position.xz - origin.xz) / terrain.x;
    ivec2 square = square_at(position);
    vec2 within = grid - (vec2(square) - patch_place.xy);
    vec4 corners = vec4(height_at(square), height_at(square + ivec2(1, 0)),
                        height_at(square + ivec2(0, 1)), height_at(square + 1));
    bool first = within.x + within.y < 1.0;
    vec2 slope = first ? corners.yz - corners.x : corners.w - corners.zy;
    float height = first ? corners.x + dot(slope, within) : corners.w + dot(slope, within - 1.0);
    point = vec3(position.x, origin.y + height, position.z);
    face = normalize(vec3(-slope.x, terrain.x, -slope.y)) * (gl_FrontFacing ? 1.0 : -1.0);
    alpha = 1.0;

    vec2 inner = mix(corners.yz - corners.x, corners.w - corners.zy, within.yx);
    vec2 before = vec2(corners.x - height_at(square - ivec2(1, 0)),
                       corners.x - height_at(square - ivec2(0, 1)));
    before = mix(before, vec2(corners.z - height_at(square + ivec2(-1, 1)),
                              corners.y - height_at(square + ivec2(1, -1))), within.yx);
    vec2 after = vec2(height_at(square + ivec2(2, 0)) - corners.y,
                      height_at(square + ivec2(0, 2)) - corners.z);
    after = mix(after, vec2(height_at(square + ivec2(2, 1)), height_at(square + ivec2(1, 2))) -
                           corners.w, within.yx);
    slope = 0.5 * (inner + mix(before, after, within));
    vec3 normal = normalize(vec3(-slope.x, terrain.x, -slope.y));

    vec2 place = position.xz + eye.xz;
    float mottle = noise_at(place, 8.0) + noise_at(place, 256.0) + noise_at(place, 4096.0);
    float altitude = (height - terrain.z) / max(terrain.w - terrain.z, 100.0) + 0.1 * mottle;
    vec3 color = mix(vec3(0.25, 0.30, 0.17), vec3(0.42, 0.38, 0.31), smoothstep(0.2, 0.5, altitude));
    color = mix(color, vec3(0.62, 0.61, 0.60), smoothstep(0.55, 0.85, altitude));
#ifdef MEADOW
    // Parched earth, and above it the floor of the woods.
    float above = position.y + eye.y + 9.0 * mottle;
    color = mix(vec3(0.34, 0.22, 0.11), vec3(0.52, 0.39, 0.18), 0.5 + mottle + noise_at(place, 32.0));
    // It has cracked along the contours of a noise.
    float contour = texture(noise_texture, place / 4.0).r - 0.5;
    float crack = 1.0 - smoothstep(0.0, 0.006 + 1.5 * fwidth(contour), abs(contour));
    color *= 1.0 + 0.5 * noise_at(place, 1.0) + 0.5 * noise_at(place, 4.0) - 0.45 * crack * (1.0 - smoothstep(4.0, 20.0, length(position)));
    color = mix(color, vec3(0.07, 0.17, 0.04), smoothstep(9.0, 15.0, above));
    color = mix(color, vec3(0.2, 0.28, 0.12), smoothstep(55.0, 75.0, above));
    // Rock shows where it is steep or high, and snow lies on the summits.
    vec2 strata = place + 0.6 * (position.y + eye.y);
    float crag = texture(noise_texture, strata / 128.0).r + 0.6 * texture(noise_texture, strata / 32.0).r - 0.8;
    color = mix(vec3(0.27, 0.28, 0.26) * (1.0 + 1.5 * crag), color,
                smoothstep(0.5, 0.66, normal.y + 0.3 * crag - 0.4 * smoothstep(70.0, 115.0, above)));
    color = mix(color, vec3(0.95, 0.97, 1.0), smoothstep(0.0, 9.0, above + 60.0 * crag + 60.0 * normal.y - 152.0));
#else
    if (wilds.x > 0.0) {
        // Past the map, an endless land is out of sight, and any other is wooded where it is low.
        color = mix(vec3(0.09, 0.20, 0.06), color, smoothstep(0.25, 0.5, altitude));
        float mapped = 1.0 - smoothstep(wilds.y > 0.0 ? 0.99 : 0.6, 1.0, length(position.xz) / wilds.x);
        color = mix(color, wild_color(place, mottle), mapped);
    }
    color = mix(vec3(0.30, 0.27, 0.25), color, smoothstep(0.72, 0.9, normal.y + 0.1 * mottle));
#endif
    return Surface(color * (1.0 + 0.35 * mottle), vec3(0.0), normal * sign(face.y), 0.95, 0.0, 0.0);
}

#else

uniform sampler2D base_texture;
uniform vec4 material; // roughness, metalness, alpha cut-off, and 1 for glass

#ifdef OWN_CANVAS
uniform vec3 rest_origin; // wrapped to where panels repeat
uniform float marks[36];  // primitive data, which is shown beside the cell strip
uniform vec3 layer_colors[32];
#endif

centroid in vec3 smooth_normal;
centroid in vec4 tint;
in vec2 uv;

// Panels of a metre give a level with no materials a sense of scale.
vec3 panel_color(vec3 point, vec3 pattern_origin, vec3 face) {
    vec3 place = point + pattern_origin;
    vec3 size = abs(face) * vec3(1.0, 1.02, 1.01);
    int axis = size.y > max(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
    vec3 spread = fwidth(point);
    vec2 flat_place = (axis == 0 ? place.zy : axis == 1 ? place.xz : place.xy) + 0.013;
    vec2 pixel = max(axis == 0 ? spread.zy : axis == 1 ? spread.xz : spread.xy, 1e-4);
    vec2 inset = 0.5 - abs(fract(flat_place) - 0.5);
    vec2 joint = clamp((0.01 - inset) / pixel + 0.5, 0.0, 1.0) * min(0.02 / pixel, 1.0);
    vec2 sides = clamp((abs(fract(0.5 * flat_place - 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0);
    float checks = sides.x * sides.y * clamp(1.0 - max(pixel.x, pixel.y), 0.0, 1.0);
    vec3 color = mix(vec3(0.72, 0.68, 0.61), vec3(0.52, 0.53, 0.54), smoothstep(0.3, 0.8, face.y));
    return color * (1.0 + 0.03 * checks - 0.28 * max(joint.x, joint.y));
}

Surface bare_surface(out vec3 point, out vec3 face, out float alpha) {
    point = position;
    face = face_normal_at(position);
    vec3 normal = gl_FrontFacing ? smooth_normal : -smooth_normal;
    normal = dot(normal, face) > 0.1 ? normalize(normal) : face;
#ifdef PANELS
    alpha = 1.0;
#ifdef OWN_CANVAS
    vec3 color = panel_color(rest_position, rest_origin, rest_face());
#else
    vec3 color = panel_color(position, eye.xyz, face);
#endif
    return Surface(color, vec3(0.0), normal, 0.85, 0.0, 0.0);
#else
    vec4 color = tint;
#ifdef TEXTURED
    color *= texture(base_texture, uv);
#endif
    alpha = color.a;
    return Surface(color.rgb, vec3(0.0), normal, material.x, material.y, 0.0);
#endif
}

#endif

// Returns how much of the pixel is paint.
float add_paint(inout Surface surface, vec3 point, vec3 face) {
#ifdef CELL_STRIP
#ifdef OWN_CANVAS
    InkMark mark = ink_primitive_mark(marks, 0, 7, rest_position);
    vec4 splat = vec4(layer_colors[max(mark.layer, 0)], mark.intensity);
#else
    vec4 splat = ink_cell_strip(point);
#endif
    surface.albedo = mix(surface.albedo, splat.rgb, splat.a);
    surface.roughness = mix(surface.roughness, 0.3, splat.a);
    surface.metalness *= 1.0 - splat.a;
    return splat.a;
#else
    InkMaterial bare = InkMaterial(surface.albedo, surface.roughness, surface.metalness,
                                   surface.emission, surface.normal, 0.0);
    uint layer_mask = gl_FrontFacing ? layer_masks.x : layer_masks.y;
#ifdef OWN_CANVAS
    InkMaterial inked = ink_shade_on(canvas, rest_position, bare, point, face, layer_mask);
#else
    InkMaterial inked = ink_shade(bare, point, face, layer_mask);
#endif
    surface = Surface(inked.albedo, inked.emission, inked.normal, inked.roughness, inked.metalness,
                      0.0);
    return inked.coverage;
#endif
}

#if defined(MEADOW) && defined(TERRAIN) && !defined(CELL_STRIP)
#define SWARD

// Under the first layer's paint, the ground is dark between near blades, and like the far ones.
vec4 add_sward(vec4 bare, vec3 point, vec3 face, vec3 normal, float sunlit) {
    float paint = ink_weight(ink_find(point, face, layer_masks.x), 0);
    vec2 place = position.xz + eye.xz;
    Sward sward = light_sward(position, normal, dryness_at(place), gust_at(place), sunlit);
    // More light falls between blades that are few or short.
    float open = max(max(farness(position), 0.1 * (meadow.w - 1.0)), 1.0 - paint);
    float grain = 2.0 * noise_at(place, 1.0) + noise_at(place, 4.0);
    vec3 color = sward_color(sward, mix(0.08, FAR_ALONG, min(open, 1.0))) * (1.0 + 0.5 * grain);
    return mix(bare, through_air(color, position) * vec4(1.0, 1.0, 1.0, 0.15), smoothstep(0.0, 0.45, paint));
}
#endif

void main() {
    vec3 point;
    vec3 face;
    float alpha;
    Surface surface = bare_surface(point, face, alpha);
    float toward_sun = smoothstep(0.0, 0.12, dot(surface.normal, sun.xyz));
    float coverage = add_paint(surface, point, face);
#ifdef DECALS
    add_decals(surface, point, face, gl_FrontFacing ? layer_masks.x : layer_masks.y);
#endif
    float sunlit = sunlight(position, face);
    result = light_surface(surface, position, toward_sun * sunlit);
#ifdef SWARD
    result = add_sward(result, point, face, surface.normal, sunlit);
#endif
#ifndef TERRAIN
    result.a = material.w > 0.0 ? mix(alpha, 1.0, coverage) : result.a;
#endif
#ifdef HOLES
    if (in_hole(position)) {
        discard;
    }
#endif
#ifdef CUTOUT
    if (alpha < material.z) {
        discard;
    }
#endif
}
