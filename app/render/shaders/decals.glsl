// Lays decals on a surface: see decal_sheet.h.

const int TILES_ACROSS = 32;
const int MAX_LAYERS = 32;
const int SPOKES = 32;
const int DECAL_TEXELS = 5 + SPOKES / 4;

uniform samplerBuffer decals;
uniform usamplerBuffer decal_lists;
uniform sampler2DArray decal_pictures;

#ifdef OWN_CANVAS
uniform vec3 carrier; // this surface, or zero if it is static
#else
const vec3 carrier = vec3(0.0);
#endif

float spoke_reach(int first_texel, int spoke) {
    spoke &= SPOKES - 1;
    return texelFetch(decals, first_texel + 5 + spoke / 4)[spoke & 3];
}

// Whether the point lies within the outline through the spokes' ends, which follows the walls.
bool within_walls(int first_texel, vec2 place) {
    const float STEP = 6.2831853 / float(SPOKES);
    float turn = atan(place.y, place.x + 1e-9) / STEP + float(SPOKES);
    float past = fract(turn) * STEP;
    return length(place) * (sin(STEP - past) / spoke_reach(first_texel, int(turn)) +
                            sin(past) / spoke_reach(first_texel, int(turn) + 1)) <= sin(STEP);
}

// A decal may spill onto bare ground, but another layer's paint covers it. A local layer owns
// nothing, so its decals stay wherever its own paint is.
bool is_covered(int layer, vec3 point, vec3 face, uint layer_mask) {
#ifdef CELL_STRIP
    return false;
#else
#ifdef OWN_CANVAS
    InkPoint paint = ink_find_on(canvas, rest_position, face, layer_mask);
#else
    InkPoint paint = ink_find(point, face, layer_mask);
#endif
    int owner = ink_owner(paint);
    INK_IF(((ink_local_layers >> uint(layer)) & 1u) != 0u) {
        owner = ink_weight(paint, layer) >= INK_OWNED ? layer : owner;
    }
    return owner >= 0 && owner != layer;
#endif
}

void add_decals(inout Surface surface, vec3 point, vec3 face, uint layer_mask) {
    vec2 seen = vec2(dot(point, right.xyz) / right.w, dot(point, up.xyz) / up.w) / dot(point, forward.xyz);
#ifdef OWN_CANVAS
    point = carrier == vec3(0.0) ? point : rest_position;
    face = rest_face();
#endif
    mat2x3 pixel = mat2x3(dFdx(point), dFdy(point));
    ivec2 square = clamp(ivec2((0.5 + 0.5 * seen) * float(TILES_ACROSS)), 0, TILES_ACROSS - 1);
    int tile = square.y * TILES_ACROSS + square.x;
    int end = int(texelFetch(decal_lists, tile + 1).r);
    for (int entry = int(texelFetch(decal_lists, tile).r); entry < end; entry++) {
        int first = DECAL_TEXELS * int(texelFetch(decal_lists, entry).r);
        if (texelFetch(decals, first + 4).xyz != carrier) {
            continue;
        }
        vec4 center = texelFetch(decals, first);
        vec4 across = texelFetch(decals, first + 1);
        vec4 normal = texelFetch(decals, first + 2);
        vec3 offset = point - center.xyz;
        mat3x2 to_picture = transpose(mat2x3(across.xyz, cross(normal.xyz, across.xyz)));
        vec2 place = to_picture * offset;
        float height = dot(offset, normal.xyz);
        float fit = smoothstep(0.35, 0.6, dot(face, normal.xyz)) *
                    (1.0 - smoothstep(0.7, 1.0, max(-height / across.w, height / normal.w)));
        if (max(abs(place.x), abs(place.y)) > 1.0 || fit == 0.0 || !within_walls(first, place)) {
            continue;
        }
        const vec2 TO_IMAGE = vec2(0.5, -0.5);
        mat2 spread = to_picture * pixel;
        vec4 color = texelFetch(decals, first + 3) *
                     textureGrad(decal_pictures, vec3(0.5 + TO_IMAGE * place, int(center.w) / MAX_LAYERS),
                                 TO_IMAGE * spread[0], TO_IMAGE * spread[1]);
        float opacity = color.a * fit;
        if (opacity == 0.0 || is_covered(int(center.w) % MAX_LAYERS, point, face, layer_mask)) {
            continue;
        }
        surface.albedo = mix(surface.albedo, color.rgb, opacity);
        surface.emission *= 1.0 - opacity;
        surface.metalness *= 1.0 - opacity;
    }
}
