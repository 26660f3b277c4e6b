// Inkfield's paint sampler, for GLSL ES 3.00 and GLSL 3.30. Put it after a fragment shader's
// #version line; docs/rendering.md says how to feed it. It keeps to what Godot's shading language
// has too, and tools/hlsl.mjs makes ink_paint.hlsl from it.
//
//   InkMaterial ink_shade(InkMaterial bare, vec3 position, vec3 face_normal, uint layer_mask)
//       The surface with its paint on. It takes derivatives, so call it outside any branch.
//   vec4 ink_color(vec3 position, vec3 face_normal, uint layer_mask)
//       Only the strongest layer's linear colour and its opacity, with hard edges, for far less.
//   InkPoint ink_find(vec3 position, vec3 face_normal, uint layer_mask)
//   float ink_weight(InkPoint point, int layer)    0 to 1, as ink_sample_batch gives it
//   int ink_owner(InkPoint point)                  or -1; never a `local` layer
//
// `position` is in the world's units and axes, relative to the render origin. `face_normal` is the
// triangle's own unit normal on the side that is seen, not a smoothed or mapped one. `layer_mask`
// is the surface's, from ink_surface_get, or INK_EVERY_LAYER.
//
// A surface with its own canvas, such as a movable, needs these in place of ink_shade and
// ink_find:
//
//   InkMaterial ink_shade_on(InkCanvas canvas, vec3 rest_position,
//                            InkMaterial bare, vec3 position, vec3 face_normal, uint layer_mask)
//   InkPoint ink_find_on(InkCanvas canvas, vec3 rest_position, vec3 rest_normal, uint layer_mask)
//
// `canvas` is from ink_canvas_uniforms_get. `rest_position` is the vertex as it is in the mesh,
// before skinning and transforms.
//
// In any other stage, define INK_NO_SHADING first: that leaves out ink_shade and ink_shade_on.

#define INK_SHADER_VERSION 1
#define INK_EVERY_LAYER 0xFFFFFFFFu

// A host that binds the atlas its own way defines INK_OWN_BINDINGS, and all that this block does.
#ifndef INK_OWN_BINDINGS
precision highp float;
precision highp int;

uniform highp usampler2D ink_index;
uniform highp sampler2DArray ink_tiles;
uniform highp sampler2D ink_looks;
uniform mediump sampler2DArray ink_look_textures; // the host's images, for looks with a texture
uniform ivec4 ink_grid_cell;  // the render origin's cell; w: the index's slots, less one
uniform vec4 ink_grid_offset; // the origin within that cell, in voxels; w: voxels per unit
uniform uint ink_add_layers;  // a bit per layer that is drawn as a stain
uniform uint ink_distant_blocks; // zero unless the index has overflowed
uniform uint ink_local_layers;   // a bit per layer that owns nothing

const uvec2 INK_PAGE_TILES = uvec2(128u, 16u);
const uint INK_SLOTS_PER_ROW = 1024u;

uvec4 ink_slot(uint slot, uint texel) {
    slot &= uint(ink_grid_cell.w);
    ivec2 place = ivec2(slot % INK_SLOTS_PER_ROW * 2u + texel, slot / INK_SLOTS_PER_ROW);
    return texelFetch(ink_index, place, 0);
}

vec4 ink_look_texel(vec3 place, vec2 by_x, vec2 by_y) {
    return textureGrad(ink_look_textures, place, by_x, by_y);
}
#endif

// Colours are linear. The normal is a unit vector in the world's axes.
struct InkMaterial {
    vec3 albedo;
    float roughness;
    float metalness;
    vec3 emission;
    vec3 normal;
    float coverage; // how much of the pixel is paint; pass in 0
};

struct InkCanvas {
    ivec4 cell;  // as ink_grid_cell; w: the world's voxel over its own, negative if it is mirrored
    vec4 offset; // as ink_grid_offset
};

// What the index says of the cell that holds a point.
struct InkPoint {
    ivec3 cell;
    int axis;     // of its depth; u and v are the two that follow
    vec3 voxel;   // u, v and depth from the cell's corner
    uvec4 entry;  // where its tiles are; the layers in them; its coarse paint
    uint visible; // the layers that it holds and the mask lets through
};

// A branch, written as a loop: software renderers run both sides of an `if`, but leave a loop.
#define INK_IF(condition) for (bool wanted = (condition); wanted; wanted = false)

// ---- Reading the atlas ----

const float INK_CELL_SIDE = 8.0;
const float INK_TILE_SIDE = 10.0;
const uint INK_HAS_TILES = 0x80000000u;
// Rounding must not decide a tie at 45 degrees, which goes to the earlier axis.
const float INK_TIE = 1.0005;
// Half of full strength, less rounding: where two inks meet, both are at exactly a half.
const float INK_OWNED = 0.499999;

uint ink_count_bits(uint bits) {
    bits -= (bits >> 1u) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2u) & 0x33333333u);
    return (((bits + (bits >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u;
}

// Which bit is set, or 0 if none is.
int ink_bit_number(uint bit) {
    return max((floatBitsToInt(float(bit)) >> 23) - 127, 0);
}

uint ink_hash(uvec4 key) {
    uvec4 parts = key * uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
    uint sum = parts.x + parts.y + parts.z + parts.w;
    sum = (sum ^ (sum >> 15u)) * 0x2C1B3C6Du;
    return sum ^ (sum >> 15u);
}

vec3 ink_to_facing(vec3 value, int depth_axis) {
    return depth_axis == 0 ? value.yzx : depth_axis == 1 ? value.zxy : value;
}

vec3 ink_from_facing(vec3 value, int depth_axis) {
    return depth_axis == 0 ? value.zxy : depth_axis == 1 ? value.yzx : value;
}

// The index is never full, so a probe meets an empty slot. With no atlas there are none.
uvec4 ink_probe(uvec4 key) {
    uint slot = ink_hash(key);
    uvec4 found = ink_slot(slot, 0u);
    uvec4 entry = ink_slot(slot, 1u);
    while (found != key && found.w != 0u && ink_grid_cell.w != 0) {
        found = ink_slot(++slot, 0u);
        entry = ink_slot(slot, 1u);
    }
    return found == key ? entry : uvec4(0u);
}

// Far cells share an entry with their block of 8 x 4, in which each picks one of four shades. This
// makes up the entry that such a cell would have if it were coarse.
uvec4 ink_probe_distant(ivec3 cell, int axis, int facing) {
    ivec3 shifts = ivec3(ink_from_facing(vec3(3.0, 2.0, 0.0), axis));
    uvec4 block = ink_probe(uvec4(ivec4(cell >> shifts, facing + 9)));
    vec3 within = ink_to_facing(vec3(cell & ((ivec3(1) << shifts) - 1)), axis);
    uvec3 bits = (block.yzw >> uint(within.x + 8.0 * within.y)) & uvec3(1u);
    uint shade = (block.x >> (8u * bits.y + 16u * bits.z)) & 0xFFu;
    uint quarter = (shade >> 3u) << 8u | (shade & 7u) * 255u / 7u;
    return uvec4(uint(INK_TILE_SIDE) << 26u, bits.x << (shade >> 3u),
                 uvec2(bits.x * quarter * 0x10001u));
}

InkCanvas ink_shared_canvas() {
    return InkCanvas(ivec4(ink_grid_cell.xyz, 1), ink_grid_offset);
}

InkPoint ink_find_on(InkCanvas canvas, vec3 position, vec3 face_normal, uint layer_mask) {
    vec3 size = abs(face_normal);
    int axis = size.y > size.x * INK_TIE ? 1 : 0;
    axis = size.z > max(size.x, size.y) * INK_TIE ? 2 : axis;
    int facing = 2 * axis + (ink_to_facing(face_normal, axis).z < 0.0 ? 1 : 0);
    vec3 grid = position * canvas.offset.w + canvas.offset.xyz;
    vec3 cells = floor(grid / INK_CELL_SIDE);

    InkPoint point;
    point.cell = canvas.cell.xyz + ivec3(cells);
    point.axis = axis;
    point.voxel = ink_to_facing(grid - cells * INK_CELL_SIDE, axis);
    point.entry = ink_probe(uvec4(ivec4(point.cell, facing + 1)));
    INK_IF(point.entry.y == 0u && ink_distant_blocks != 0u) {
        point.entry = ink_probe_distant(point.cell, axis, facing);
    }
    point.visible = point.entry.y & layer_mask;
    return point;
}

InkPoint ink_find(vec3 position, vec3 face_normal, uint layer_mask) {
    return ink_find_on(ink_shared_canvas(), position, face_normal, layer_mask);
}

// A layer's place among those that the cell holds. Four of them make a group, in one tile.
uint ink_rank(InkPoint point, int layer) {
    return ink_count_bits(point.entry.y & ((1u << uint(layer)) - 1u));
}

vec4 ink_channel(uint rank) {
    return vec4(equal(uvec4(rank % 4u), uvec4(0u, 1u, 2u, 3u)));
}

// A cell with no tiles has one layer and one value in each quarter.
vec4 ink_fetch_coarse(InkPoint point, uint group) {
    uint pair = point.voxel.y < 0.5 * INK_CELL_SIDE ? point.entry.z : point.entry.w;
    uint quarter = point.voxel.x < 0.5 * INK_CELL_SIDE ? pair & 0xFFFFu : pair >> 16u;
    uint rank = ink_rank(point, int(quarter >> 8u));
    return ink_channel(rank) * (rank / 4u == group ? float(quarter & 0xFFu) / 255.0 : 0.0);
}

// A group's four values, at most half a voxel from the point along each axis.
vec4 ink_fetch(InkPoint point, uint group, vec3 offset) {
    vec3 voxel = point.voxel + offset;
    uint place = point.entry.x;
    uint span = (place >> 26u) & 15u;
    float depth = voxel.z + 0.5 - float((place >> 22u) & 15u);
    float below = floor(depth);
    // A depth that is not stored has no share, and so any tile may be read for it.
    vec2 depths = below + vec2(0.0, 1.0);
    vec2 shares = (1.0 - abs(depths - depth)) * clamp(depths + 1.0, 0.0, 1.0) *
                  clamp(float(span) - depths, 0.0, 1.0);
    if ((place & INK_HAS_TILES) == 0u) {
        return ink_fetch_coarse(point, group) * (shares.x + shares.y);
    }
    uint tile = (place & 0x3FFFFFu) + group * span;
    uint row = tile / INK_PAGE_TILES.x;
    const vec2 tile_size = 1.0 / vec2(INK_PAGE_TILES);
    vec2 corner = vec2(float(tile % INK_PAGE_TILES.x) + below, float(row % INK_PAGE_TILES.y));
    vec2 within = (voxel.xy + 1.0) * (tile_size / INK_TILE_SIDE);
    vec3 near = vec3(corner * tile_size + within, float(row / INK_PAGE_TILES.y));
    return shares.x * textureLod(ink_tiles, near, 0.0) +
           shares.y * textureLod(ink_tiles, near + vec3(tile_size.x, 0.0, 0.0), 0.0);
}

float ink_weight(InkPoint point, int layer) {
    if (((point.visible >> uint(layer)) & 1u) == 0u) {
        return 0.0;
    }
    uint rank = ink_rank(point, layer);
    return dot(ink_fetch(point, rank / 4u, vec3(0.0)), ink_channel(rank));
}

// The two strongest of some layers, and the sum of them all. A tie goes to the first.
struct InkLeaders {
    ivec2 layers;
    vec2 weights;
    float total;
};

InkLeaders ink_leaders(InkPoint point, uint among) {
    uvec2 bits = uvec2(0u);
    vec2 best = vec2(0.0);
    float total = 0.0;
    uint left = point.entry.y;
    among &= point.visible;
    for (uint group = 0u; (left & among) != 0u; group++) {
        vec4 weights = ink_fetch(point, group, vec3(0.0));
        for (int channel = 0; channel < 4; channel++) {
            uint bit = left & (0u - left);
            float weight = (bit & among) != 0u ? weights[channel] : 0.0;
            left ^= bit;
            bits.y = weight > best.x ? bits.x : weight > best.y ? bit : bits.y;
            bits.x = weight > best.x ? bit : bits.x;
            best = vec2(max(best.x, weight), max(best.y, min(best.x, weight)));
            total += weight;
        }
    }
    return InkLeaders(ivec2(ink_bit_number(bits.x), ink_bit_number(bits.y)), best, total);
}

// Only the first of the leaders, and the total. Most cells hold one group, all of it visible.
InkLeaders ink_leader(InkPoint point) {
    uvec4 lefts = uvec4(point.entry.y);
    for (int channel = 1; channel < 4; channel++) {
        lefts[channel] = lefts[channel - 1] & (lefts[channel - 1] - 1u);
    }
    vec4 weights = ink_fetch(point, 0u, vec3(0.0));
    float best = max(max(weights.x, weights.y), max(weights.z, weights.w));
    uint left = best == weights.x   ? lefts.x
                : best == weights.y ? lefts.y
                : best == weights.z ? lefts.z
                                    : lefts.w;
    InkLeaders leaders = InkLeaders(ivec2(ink_bit_number(left & (0u - left))), vec2(best, 0.0),
                                    dot(weights, vec4(1.0)));
    INK_IF(((lefts.w & (lefts.w - 1u)) | (point.entry.y ^ point.visible)) != 0u) {
        leaders = ink_leaders(point, INK_EVERY_LAYER);
    }
    return leaders;
}

int ink_owner(InkPoint point) {
    point.visible &= ~ink_local_layers;
    InkLeaders leaders = ink_leader(point);
    return leaders.weights.x >= INK_OWNED ? leaders.layers.x : -1;
}

vec4 ink_color(vec3 position, vec3 face_normal, uint layer_mask) {
    InkLeaders leaders = ink_leader(ink_find(position, face_normal, layer_mask));
    vec4 color = texelFetch(ink_looks, ivec2(0, leaders.layers.x), 0);
    bool stains = ((ink_add_layers >> uint(leaders.layers.x)) & 1u) != 0u;
    // Where three inks meet, none is at a half, but together they cover the point.
    bool inked = leaders.weights.x >= INK_OWNED || leaders.total > 0.99;
    return vec4(color.rgb, color.a * (stains ? leaders.weights.x : float(inked)));
}

// ---- Looks ----
#ifndef INK_NO_SHADING

// A `cover` layer falls from 1 to 0 over this many voxels.
const float INK_RAMP = 3.0;
const float INK_NEARLY_OWNED = 0.46;
// The rim is this steep at the edge, and levels off over this many voxels.
const float INK_RIM_SLOPE = 1.5;
const float INK_RIM_WIDTH = 1.45;
// The light lost low on the rim, and on the surface at its foot, and how many voxels that reaches.
const float INK_RIM_SHADE = 0.6;
const float INK_FOOT_SHADE = 0.45;
const float INK_FOOT_REACH = 0.35;
const float INK_RIPPLE = 0.075;

// A pixel's place on the surface. Vectors are in voxels, along the world's axes.
struct InkPixel {
    InkPoint point;
    vec3 within; // from the cell's corner
    vec3 face_normal;
    vec3 step_x; // to the next pixel
    vec3 step_y;
    float size;  // the longer of those steps
    int detail;  // voxels to one of the world's
};

// In its `coverage`, the layer's opacity.
struct InkLook {
    InkMaterial material;
    float rim;
};

vec4 ink_triplanar(InkPixel pixel, vec3 normal, float slice, float repeats_per_cell) {
    // Whole repeats wrap away in 24-bit fixed point, so the image is sharp at any distance.
    const float one = 16777216.0;
    uvec3 start = uvec3(pixel.point.cell) * uint(fract(repeats_per_cell) * one) & uvec3(0xFFFFFFu);
    float scale = repeats_per_cell / INK_CELL_SIDE;
    vec3 at = vec3(start) / one + pixel.within * scale;
    vec3 dx = pixel.step_x * scale;
    vec3 dy = pixel.step_y * scale;
    vec3 shares = normal * normal * normal * normal;
    shares /= shares.x + shares.y + shares.z;
    return shares.x * ink_look_texel(vec3(at.zy, slice), dx.zy, dy.zy) +
           shares.y * ink_look_texel(vec3(at.xz, slice), dx.xz, dy.xz) +
           shares.z * ink_look_texel(vec3(at.xy, slice), dx.xy, dy.xy);
}

InkMaterial ink_mix(InkMaterial a, InkMaterial b, float share) {
    return InkMaterial(mix(a.albedo, b.albedo, share), mix(a.roughness, b.roughness, share),
                       mix(a.metalness, b.metalness, share), mix(a.emission, b.emission, share),
                       mix(a.normal, b.normal, share), mix(a.coverage, b.coverage, share));
}

// The look of the two leaders together, the second having `share` of it.
InkLook ink_look(InkPixel pixel, vec3 normal, ivec2 layers, float share) {
    InkLook blend = InkLook(InkMaterial(vec3(0.0), 0.0, 0.0, vec3(0.0), normal, 0.0), 0.0);
    for (float part = 1.0; part > 0.0; part = share, share = 0.0, layers.x = layers.y) {
        vec4 color = texelFetch(ink_looks, ivec2(0, layers.x), 0);
        vec4 finish = texelFetch(ink_looks, ivec2(1, layers.x), 0);
        vec2 image = texelFetch(ink_looks, ivec2(2, layers.x), 0).xy;
        INK_IF(image.x >= 0.0) {
            color *= ink_triplanar(pixel, normal, image.x, image.y / float(pixel.detail));
        }
        InkMaterial own =
            InkMaterial(color.rgb, finish.x, finish.y, color.rgb * finish.z, normal, color.a);
        blend = InkLook(ink_mix(blend.material, own, part), mix(blend.rim, finish.w, part));
    }
    return blend;
}

// Lays `coat` over `under`, as thickly as its opacity and `amount` say.
InkMaterial ink_lay(InkMaterial under, InkMaterial coat, float amount) {
    float share = coat.coverage * amount;
    coat.coverage = 1.0;
    return ink_mix(under, coat, share);
}

InkMaterial ink_stain(InkMaterial bare, InkPixel pixel, InkLeaders stains) {
    vec2 pull = stains.weights * stains.weights;
    InkLook look = ink_look(pixel, bare.normal, stains.layers, pull.y / (pull.x + pull.y));
    return ink_lay(bare, look.material, smoothstep(0.0, 1.0, min(stains.total, 1.0)));
}

// How each leader changes per voxel along the surface. Differences across a whole voxel are
// continuous, where the trilinear value's own slope would show every voxel in the highlights.
mat3 ink_slopes(InkPixel pixel, InkLeaders inks) {
    InkPoint point = pixel.point;
    vec3 normal = ink_to_facing(pixel.face_normal, point.axis);
    vec2 rise = clamp(-normal.xy / normal.z, -1.0, 1.0);
    vec3 along_u = 0.5 * vec3(1.0, 0.0, rise.x);
    vec3 along_v = 0.5 * vec3(0.0, 1.0, rise.y);
    uvec2 ranks = uvec2(ink_rank(point, inks.layers.x), ink_rank(point, inks.layers.y));
    ranks.y = inks.weights.y > 0.0 ? ranks.y : ranks.x;
    uvec2 groups = ranks / 4u;
    vec4 changes = vec4(0.0); // along u and v, for each leader
    for (uint group = min(groups.x, groups.y); group <= max(groups.x, groups.y); group++) {
        vec4 over_u = ink_fetch(point, group, along_u) - ink_fetch(point, group, -along_u);
        vec4 over_v = ink_fetch(point, group, along_v) - ink_fetch(point, group, -along_v);
        vec4 leading = ink_channel(ranks.x) * float(group == groups.x);
        vec4 trailing = ink_channel(ranks.y) * float(group == groups.y);
        changes += vec4(dot(leading, over_u), dot(leading, over_v), dot(trailing, over_u),
                        dot(trailing, over_v));
    }
    vec3 first = ink_from_facing(vec3(changes.xy, 0.0), point.axis);
    vec3 second = ink_from_facing(vec3(changes.zw, 0.0), point.axis);
    second *= ranks.y != ranks.x ? 1.0 : 0.0;
    return mat3(first - pixel.face_normal * dot(first, pixel.face_normal),
                second - pixel.face_normal * dot(second, pixel.face_normal), vec3(0.0));
}

// How much a value with this slope changes from one pixel to the next.
float ink_step(InkPixel pixel, vec3 slope) {
    return length(vec2(dot(slope, pixel.step_x), dot(slope, pixel.step_y)));
}

// The share of the pixel in which a value with this slope is above zero. Far away, that tends to
// the value itself, which is the smoothest that the canvas holds.
float ink_share_above(InkPixel pixel, float value, vec3 slope, float widest) {
    float width = 1.4 * ink_step(pixel, slope) + 0.2 * max(pixel.size - 1.0, 0.0) / INK_RAMP;
    return clamp(0.5 + value / clamp(width, 1e-4, widest), 0.0, 1.0);
}

// Slow swells that break up reflections, as on any wet surface. They tilt the normal and nothing
// else, and repeat every 64 of the world's cells.
vec3 ink_ripples(InkPixel pixel) {
    const float turn = 6.2831853 / (64.0 * INK_CELL_SIDE);
    vec3 corner = vec3(pixel.point.cell & ivec3(64 * pixel.detail - 1)) * INK_CELL_SIDE;
    vec3 at = (corner + pixel.within) * turn / float(pixel.detail);
    vec3 warp = sin(at * mat3(vec3(37.0, 19.0, -23.0), vec3(-17.0, 41.0, 29.0),
                              vec3(31.0, -26.0, 43.0)));
    vec3 broad = at * mat3(vec3(71.0, -33.0, 27.0), vec3(29.0, 67.0, -38.0),
                              vec3(-31.0, 36.0, 73.0));
    vec3 fine = at * mat3(vec3(139.0, 83.0, -91.0), vec3(-97.0, 149.0, 79.0),
                              vec3(89.0, -101.0, 131.0));
    return cos(broad + 1.9 * warp.yzx) + 0.55 * cos(fine + 2.6 * warp.zxy + 1.3 * warp);
}

// 1 up to zero, easing out to 0 at one.
float ink_falloff(float part) {
    float left = clamp(1.0 - part, 0.0, 1.0);
    return left * left;
}

// Whether each of the four voxels round a point is inked. Where three inks meet, each one alone can
// sag below a half between such voxels.
bool ink_enclosed(InkPoint point) {
    vec2 first = floor(point.voxel.xy - 0.5) + 0.5;
    float weakest = 1.0;
    for (int corner = 0; corner < 4 && weakest > INK_NEARLY_OWNED; corner++) {
        point.voxel.xy = first + vec2(ivec2(corner & 1, corner >> 1));
        weakest = min(weakest, ink_leaders(point, ~ink_add_layers).weights.x);
    }
    return weakest > INK_NEARLY_OWNED;
}

// How a pixel lies to the nearest edge of the strongest ink.
struct InkEdge {
    float inside;  // voxels from it
    vec3 inward;   // about a unit long, and shorter where two edges are equally near
    float covered; // the share of the pixel under any ink
    float rival;   // the runner-up's part of that
};

InkEdge ink_edge(InkPixel pixel, InkLeaders inks) {
    mat3 slopes = mat3(0.0);
    bool sloping = inks.weights.x < 0.998 && (pixel.point.entry.x & INK_HAS_TILES) != 0u;
    INK_IF(sloping) {
        slopes = ink_slopes(pixel, inks);
    }
    float lead = inks.weights.x - inks.weights.y;
    InkEdge edge;
    edge.inside = (inks.weights.x - 0.5) * INK_RAMP;
    edge.inward = slopes[0] * INK_RAMP;
    edge.covered = ink_share_above(pixel, inks.weights.x - INK_OWNED, slopes[0], 1.0);
    edge.rival = ink_share_above(pixel, -lead, slopes[0] - slopes[1], 2.0);
    edge.rival *= inks.weights.y > 0.0 ? 1.0 : 0.0;
    // Where two rivals meet, each is at a half, and between them they cover the pixel. Inks that
    // were shot at one spot add up at its outer edge too, but those fall the same way.
    bool meeting = dot(slopes[0], slopes[1]) < 0.7 * length(slopes[0]) * length(slopes[1]);
    float pair = inks.weights.x + inks.weights.y;
    edge.covered = max(edge.covered, meeting ? smoothstep(0.975, 0.995, pair) : 0.0);
    INK_IF(meeting && edge.covered < 1.0 && inks.total > max(pair + 0.01, 0.98)) {
        edge.covered = ink_enclosed(pixel.point) ? 1.0 : edge.covered;
    }
    return edge;
}

InkMaterial ink_cover(InkMaterial under, InkPixel pixel, InkLeaders inks, float amount) {
    InkEdge edge = ink_edge(pixel, inks);
    InkLook look = ink_look(pixel, under.normal, inks.layers, edge.rival);

    // Relief that is finer than a pixel would sparkle. So a groove is level and dull at its very
    // bottom, and far relief turns into roughness. `across` is a pixel's width over the edge.
    float across = ink_step(pixel, edge.inward) + 0.25 * pixel.size + 1e-4;
    float detail = look.rim / (1.0 + 3.0 * across * across);
    float low = ink_falloff(edge.inside / INK_RIM_WIDTH);
    float steepness = INK_RIM_SLOPE * low * (1.0 - 2.0 * edge.rival);
    vec3 tilt = edge.inward * steepness * detail +
                ink_ripples(pixel) * INK_RIPPLE * min(look.rim, 1.0) / (1.0 + pixel.size);
    look.material.normal = normalize(under.normal * (1.0 + dot(tilt, under.normal)) - tilt);
    // The highlight widens by as much as the normal turns within the pixel.
    float turn = across * detail * length(edge.inward) * (0.15 + 0.6 * steepness) +
                 INK_RIPPLE * pixel.size * min(look.rim, 1.0);
    float lobe = look.material.roughness * look.material.roughness;
    look.material.roughness = min(sqrt(length(vec2(lobe, min(turn, 0.2)))), 1.0);

    float relief = min(detail, 1.0) * min(length(edge.inward), 1.0);
    float in_groove = min(8.0 * edge.rival, 1.0) * relief;
    look.material.roughness = mix(look.material.roughness, 1.0, 0.7 * in_groove);
    look.material.albedo *= 1.0 - INK_RIM_SHADE * relief * low * sqrt(low);
    float foot = ink_falloff(-edge.inside / max(INK_FOOT_REACH, 1.5 * across));
    float shade = INK_FOOT_SHADE * relief * foot * amount * look.material.coverage;
    under.albedo *= 1.0 - shade;
#ifdef INK_OVERLAY
    // A transparent coat can darken what is under it only by covering it with matt black.
    under.coverage = mix(under.coverage, 1.0, shade);
    under.roughness = mix(under.roughness, 1.0, shade);
#endif
    InkMaterial result = ink_lay(under, look.material, edge.covered * amount);
    result.normal = normalize(result.normal);
    return result;
}

// All vectors are in the canvas's axes.
InkMaterial ink_shade_canvas(InkCanvas canvas, InkMaterial bare, vec3 position, vec3 face_normal,
                             uint layer_mask) {
    InkPixel pixel;
    pixel.step_x = dFdx(position) * canvas.offset.w;
    pixel.step_y = dFdy(position) * canvas.offset.w;
    pixel.size = sqrt(max(dot(pixel.step_x, pixel.step_x), dot(pixel.step_y, pixel.step_y)));
    pixel.detail = abs(canvas.cell.w);
    pixel.face_normal = face_normal;
    pixel.point = ink_find_on(canvas, position, face_normal, layer_mask);
    pixel.within = ink_from_facing(pixel.point.voxel, pixel.point.axis);

    InkLeaders inks = ink_leaders(pixel.point, ~ink_add_layers);
    InkLeaders stains = ink_leaders(pixel.point, ink_add_layers);
    InkMaterial result = bare;
    if (stains.weights.x > 0.001) {
        result = ink_stain(result, pixel, stains);
    }
    if (inks.weights.x > 0.001) {
        // Ink lies over a stain, until the stain is the stronger and so owns the point.
        float buried = smoothstep(-0.05, 0.05, stains.weights.x - max(inks.weights.x, 0.5));
        result = ink_cover(result, pixel, inks, 1.0 - buried);
    }
    return result;
}

InkMaterial ink_shade(InkMaterial bare, vec3 position, vec3 face_normal, uint layer_mask) {
    return ink_shade_canvas(ink_shared_canvas(), bare, position, face_normal, layer_mask);
}

// Unit vectors along the surface that follow the screen's axes, and one across it.
mat3 ink_screen_frame(vec3 position) {
    vec3 first = normalize(dFdx(position));
    vec3 across = normalize(cross(first, normalize(dFdy(position))));
    return mat3(first, cross(across, first), across);
}

// The same pixel's frames in the two spaces give the turn between them, for any transform or pose.
InkMaterial ink_shade_on(InkCanvas canvas, vec3 rest_position, InkMaterial bare, vec3 position,
                         vec3 face_normal, uint layer_mask) {
    mat3 now = ink_screen_frame(position);
    mat3 rest = ink_screen_frame(rest_position);
    rest[2] *= canvas.cell.w < 0 ? -1.0 : 1.0;
    vec3 rest_normal = dot(now[2], face_normal) < 0.0 ? -rest[2] : rest[2];
    mat3 to_rest = rest * transpose(now);
    bare.normal = to_rest * bare.normal;
    InkMaterial result = ink_shade_canvas(canvas, bare, rest_position, rest_normal, layer_mask);
    result.normal = result.normal * to_rest;
    return result;
}
#endif
