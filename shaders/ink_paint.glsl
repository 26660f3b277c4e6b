// Inkfield's paint sampler, for GLSL ES 3.00 and GLSL 3.30. Put it after a fragment shader's
// #version line; docs/rendering.md says how to feed it.
//
//   InkMaterial ink_shade(InkMaterial bare, vec3 position, vec3 face_normal, uint layer_mask)
//       The surface with its paint on. It takes derivatives, so call it outside any branch.
//   InkPoint ink_find(vec3 position, vec3 face_normal, uint layer_mask)
//   float ink_weight(InkPoint point, int layer)    0 to 1, as ink_sample_batch gives it
//   int ink_owner(InkPoint point)                  or -1
//
// `position` is in the world's units and axes, relative to the render origin. `face_normal` is the
// triangle's own unit normal on the side that is seen, not a smoothed or mapped one. `layer_mask`
// is the surface's, from ink_surface_get, or INK_EVERY_LAYER.

#define INK_SHADER_VERSION 1
#define INK_EVERY_LAYER 0xFFFFFFFFu

precision highp float;
precision highp int;

uniform highp usampler2D ink_index;
uniform highp sampler2DArray ink_tiles;
uniform highp sampler2D ink_looks;
uniform mediump sampler2DArray ink_look_textures; // the host's images, for looks with a texture
uniform ivec4 ink_grid_cell;  // the render origin's cell; w: the index's slots, less one
uniform vec4 ink_grid_offset; // the origin within that cell, in voxels; w: voxels per unit

// Colours are linear. The normal is a unit vector in the world's axes.
struct InkMaterial {
    vec3 albedo;
    float roughness;
    float metalness;
    vec3 emission;
    vec3 normal;
    float coverage; // how much of the pixel is paint; pass in 0
};

// What the index says of the cell that holds a point.
struct InkPoint {
    ivec3 cell;
    ivec3 axes;   // which of x, y and z are the cell's u, v and depth
    vec3 voxel;   // u, v and depth from the cell's corner
    uvec4 entry;  // where its tiles are; the layers in them; its coarse paint
    uint visible; // the layers that it holds and the mask lets through
};

// The two strongest of some layers.
struct InkLeaders {
    ivec2 layers;
    vec2 weights;
    float total;
};

// ---- Reading the atlas ----

const float INK_CELL_SIDE = 8.0;
const float INK_TILE_SIDE = 10.0;
const vec2 INK_PAGE_SIZE = vec2(1280.0, 160.0);
const uint INK_SLOTS_PER_ROW = 1024u;
const uint INK_HAS_TILES = 0x80000000u;
// Rounding must not decide a tie at 45 degrees, which goes to the earlier axis.
const float INK_TIE = 1.0005;
// Half of full strength, less rounding: where two inks meet, both are at exactly a half.
const float INK_OWNED = 0.499999;

uint ink_count_bits(uint bits) {
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
}

// Clears the lowest set bit and returns its index, or 32 if there is none.
int ink_take_bit(inout uint bits) {
    uint below = ~bits & (bits - 1u);
    bits &= bits - 1u;
    return int(ink_count_bits(below));
}

uint ink_hash(uvec4 key) {
    uvec4 parts = key * uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
    uint sum = parts.x + parts.y + parts.z + parts.w;
    sum = (sum ^ (sum >> 15)) * 0x2C1B3C6Du;
    return sum ^ (sum >> 15);
}

vec3 ink_to_facing(vec3 value, int depth_axis) {
    return depth_axis == 0 ? value.yzx : depth_axis == 1 ? value.zxy : value;
}

vec3 ink_from_facing(vec3 value, int depth_axis) {
    return depth_axis == 0 ? value.zxy : depth_axis == 1 ? value.yzx : value;
}

// The index is at most half full, so a probe always meets an empty slot.
uvec4 ink_probe(uvec4 key) {
    uint slot = ink_hash(key);
    ivec2 texel;
    uvec4 found;
    do {
        slot &= uint(ink_grid_cell.w);
        texel = ivec2(2u * (slot % INK_SLOTS_PER_ROW), slot / INK_SLOTS_PER_ROW);
        found = texelFetch(ink_index, texel, 0);
        slot++;
    } while (found.w != 0u && found != key && ink_grid_cell.w != 0);
    return found == key ? texelFetch(ink_index, texel + ivec2(1, 0), 0) : uvec4(0u);
}

InkPoint ink_find(vec3 position, vec3 face_normal, uint layer_mask) {
    vec3 size = abs(face_normal);
    int axis = size.y > size.x * INK_TIE ? 1 : 0;
    axis = size.z > max(size.x, size.y) * INK_TIE ? 2 : axis;
    int facing = 2 * axis + (ink_to_facing(face_normal, axis).z < 0.0 ? 1 : 0);
    vec3 grid = position * ink_grid_offset.w + ink_grid_offset.xyz;
    vec3 cells = floor(grid / INK_CELL_SIDE);

    InkPoint point;
    point.cell = ink_grid_cell.xyz + ivec3(cells);
    point.axes = ivec3(ink_to_facing(vec3(0.0, 1.0, 2.0), axis));
    point.voxel = ink_to_facing(grid - cells * INK_CELL_SIDE, axis);
    point.entry = ink_probe(uvec4(ivec4(point.cell, facing + 1)));
    point.visible = point.entry.y & layer_mask;
    return point;
}

float ink_weight(InkPoint point, int layer) {
    return 0.0;
}

int ink_owner(InkPoint point) {
    return -1;
}

InkMaterial ink_shade(InkMaterial bare, vec3 position, vec3 face_normal, uint layer_mask) {
    return bare;
}
