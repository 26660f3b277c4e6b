// Paint in a material of your own. The world that finds its mesh feeds it, and adds no overlay:
//
//   #include "res://addons/inkfield/shaders/inkfield.gdshaderinc"
//   void vertex() { INKFIELD_VERTEX }
//   void fragment() { ALBEDO = ...; INKFIELD_FRAGMENT }
//
// The second lays paint over ALBEDO, ROUGHNESS, METALLIC, EMISSION and NORMAL, and declares
// `ink_coverage`: how much of the pixel is paint.

#define INK_OWN_BINDINGS

uniform highp sampler2DArray ink_index : filter_nearest, repeat_disable;
uniform highp sampler2DArray ink_tiles : filter_linear, repeat_disable;
uniform highp sampler2D ink_looks : filter_nearest, repeat_disable;
uniform sampler2DArray ink_look_textures : filter_linear_mipmap, repeat_enable;
uniform ivec4 ink_grid_cell;
uniform vec4 ink_grid_offset;
uniform uint ink_add_layers;
uniform uint ink_distant_blocks;
uniform uint ink_local_layers;

uniform uint ink_layer_mask = 4294967295u;
uniform ivec4 ink_canvas_cell; // zero on the shared canvas
uniform vec4 ink_canvas_offset;
uniform mat4 ink_to_rest;
uniform bool ink_is_skinned;

varying vec3 ink_rest_position;

// A page of tiles is one row of them. A page of the index has 128 slots, in words of four bytes.
const uvec2 INK_PAGE_TILES = uvec2(128u, 1u);

uint ink_word(ivec3 place) {
    uvec4 bytes = uvec4(texelFetch(ink_index, place, 0) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}

uvec4 ink_slot(uint slot, uint texel) {
    uint own = slot & uint(ink_grid_cell.w);
    ivec3 place = ivec3(int(own % 128u * 8u + texel * 4u), 0, int(own / 128u));
    return uvec4(ink_word(place), ink_word(place + ivec3(1, 0, 0)),
                 ink_word(place + ivec3(2, 0, 0)), ink_word(place + ivec3(3, 0, 0)));
}

vec3 ink_from_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 ink_to_srgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

vec4 ink_look_texel(vec3 place, vec2 by_x, vec2 by_y) {
    vec4 texel = textureGrad(ink_look_textures, place, by_x, by_y);
    return vec4(ink_from_srgb(texel.rgb), texel.a);
}

#include "ink_paint.gdshaderinc"

// Colours are linear in the sampler, and sRGB in Compatibility's materials.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define INK_TO_LINEAR(color) ink_from_srgb(color)
#define INK_FROM_LINEAR(color) ink_to_srgb(max(color, vec3(0.0)))
#else
#define INK_TO_LINEAR(color) (color)
#define INK_FROM_LINEAR(color) (color)
#endif

// `vertex` and the normals are in view space. The shared canvas is read from the camera's place, so
// that derivatives stay exact far from the origin.
InkMaterial inkfield_shade(InkMaterial bare, vec3 rest, vec3 vertex, mat4 to_world) {
    bool is_shared = ink_canvas_cell.w == 0;
    vec4 camera = vec4(to_world[3].xyz * ink_grid_offset.w, 0.0);
    InkCanvas canvas = InkCanvas(is_shared ? ivec4(ink_grid_cell.xyz, 1) : ink_canvas_cell,
                                 is_shared ? ink_grid_offset + camera : ink_canvas_offset);
    vec3 face = normalize(cross(normalize(dFdx(vertex)), normalize(dFdy(vertex))));
    face *= dot(face, bare.normal) < 0.0 ? -1.0 : 1.0;
    return ink_shade_on(canvas, is_shared ? mat3(to_world) * vertex : rest, bare, vertex, face,
                        ink_layer_mask);
}

#define INKFIELD_VERTEX \
    ink_rest_position = ink_is_skinned ? CUSTOM0.xyz : (ink_to_rest * vec4(VERTEX, 1.0)).xyz;

#define INKFIELD_FRAGMENT \
    InkMaterial ink_result = inkfield_shade(InkMaterial(INK_TO_LINEAR(ALBEDO), ROUGHNESS, METALLIC, INK_TO_LINEAR(EMISSION), NORMAL, 0.0), ink_rest_position, VERTEX, INV_VIEW_MATRIX); \
    float ink_coverage = ink_result.coverage; \
    ALBEDO = INK_FROM_LINEAR(ink_result.albedo); \
    ROUGHNESS = ink_result.roughness; \
    METALLIC = ink_result.metalness; \
    EMISSION = INK_FROM_LINEAR(ink_result.emission); \
    NORMAL = ink_result.normal;
