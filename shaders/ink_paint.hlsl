// Inkfield's paint sampler, in HLSL; docs/rendering.md says how to feed it.
// tools/hlsl.mjs makes this file from ink_paint.glsl: change that one.
//
//   InkMaterial ink_shade(InkMaterial bare, float3 position, float3 face_normal, uint layer_mask)
//       The surface with its paint on. It takes derivatives, so call it outside any branch.
//   float4 ink_color(float3 position, float3 face_normal, uint layer_mask)
//       Only the strongest layer's linear colour and its opacity, with hard edges, for far less.
//   InkPoint ink_find(float3 position, float3 face_normal, uint layer_mask)
//   float ink_weight(InkPoint spot, int layer)    0 to 1, as ink_sample_batch gives it
//   int ink_owner(InkPoint spot)                  or -1; never a `local` layer
//
// `position` is in the world's units and axes, relative to the render origin. `face_normal` is the
// triangle's own unit normal on the side that is seen, not a smoothed or mapped one. `layer_mask`
// is the surface's, from ink_surface_get, or INK_EVERY_LAYER.
//
// A surface with its own canvas, such as a movable, needs these in place of ink_shade and
// ink_find:
//
//   InkMaterial ink_shade_on(InkCanvas canvas, float3 rest_position,
//                            InkMaterial bare, float3 position, float3 face_normal, uint layer_mask)
//   InkPoint ink_find_on(InkCanvas canvas, float3 rest_position, float3 rest_normal, uint layer_mask)
//
// `canvas` is from ink_canvas_uniforms_get. `rest_position` is the vertex as it is in the mesh,
// before skinning and transforms.
//
// In any other stage, define INK_NO_SHADING first: that leaves out ink_shade and ink_shade_on.

#ifndef INK_PAINT_HLSL
#define INK_PAINT_HLSL

#define INK_SHADER_VERSION 1
#define INK_EVERY_LAYER 0xFFFFFFFFu

// A host that binds the atlas its own way defines INK_OWN_BINDINGS, and all that this block does.
#ifndef INK_OWN_BINDINGS
Texture2D<uint4> ink_index;
Texture2DArray<float4> ink_tiles;
SamplerState ink_linear_clamp_sampler;
Texture2D<float4> ink_looks;
Texture2DArray<float4> ink_look_textures; // the host's images, for looks with a texture
SamplerState ink_trilinear_repeat_sampler;
uniform int4 ink_grid_cell;  // the render origin's cell; w: the index's slots, less one
uniform float4 ink_grid_offset; // the origin within that cell, in voxels; w: voxels per unit
uniform uint ink_add_layers;  // a bit per layer that is drawn as a stain
uniform uint ink_distant_blocks; // zero unless the index has overflowed
uniform uint ink_local_layers;   // a bit per layer that owns nothing

static const uint2 INK_PAGE_TILES = uint2(128u, 16u);
static const uint INK_SLOTS_PER_ROW = 1024u;

uint4 ink_slot(uint slot, uint texel) {
    slot &= uint(ink_grid_cell.w);
    int2 place = int2(slot % INK_SLOTS_PER_ROW * 2u + texel, slot / INK_SLOTS_PER_ROW);
    return ink_index.Load(int3(place, 0));
}

float4 ink_look_texel(float3 place, float2 by_x, float2 by_y) {
    return ink_look_textures.SampleGrad(ink_trilinear_repeat_sampler, place, by_x, by_y);
}
#endif

// Colours are linear. The normal is a unit vector in the world's axes.
struct InkMaterial {
    float3 albedo;
    float roughness;
    float metalness;
    float3 emission;
    float3 normal;
    float coverage; // how much of the pixel is paint; pass in 0
};

InkMaterial ink_make_material(float3 albedo, float roughness, float metalness, float3 emission,
                              float3 normal, float coverage) {
    InkMaterial made = {albedo, roughness, metalness, emission, normal, coverage};
    return made;
}

struct InkCanvas {
    int4 cell;  // as ink_grid_cell; w: the world's voxel over its own, negative if it is mirrored
    float4 offset; // as ink_grid_offset
};

InkCanvas ink_make_canvas(int4 cell, float4 offset) {
    InkCanvas made = {cell, offset};
    return made;
}

// What the index says of the cell that holds a point.
struct InkPoint {
    int3 cell;
    int axis;     // of its depth; u and v are the two that follow
    float3 voxel;   // u, v and depth from the cell's corner
    uint4 entry;  // where its tiles are; the layers in them; its coarse paint
    uint visible; // the layers that it holds and the mask lets through
};

// ---- Reading the atlas ----

static const float INK_CELL_SIDE = 8.0;
static const float INK_TILE_SIDE = 10.0;
static const uint INK_HAS_TILES = 0x80000000u;
// Rounding must not decide a tie at 45 degrees, which goes to the earlier axis.
static const float INK_TIE = 1.0005;
// Half of full strength, less rounding: where two inks meet, both are at exactly a half.
static const float INK_OWNED = 0.499999;

uint ink_count_bits(uint bits) {
    bits -= (bits >> 1u) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2u) & 0x33333333u);
    return (((bits + (bits >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u;
}

// Which bit is set, or 0 if none is.
int ink_bit_number(uint bit) {
    return max((asint(float(bit)) >> 23) - 127, 0);
}

uint ink_hash(uint4 key) {
    uint4 parts = key * uint4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
    uint sum = parts.x + parts.y + parts.z + parts.w;
    sum = (sum ^ (sum >> 15u)) * 0x2C1B3C6Du;
    return sum ^ (sum >> 15u);
}

float3 ink_to_facing(float3 value, int depth_axis) {
    return depth_axis == 0 ? value.yzx : depth_axis == 1 ? value.zxy : value;
}

float3 ink_from_facing(float3 value, int depth_axis) {
    return depth_axis == 0 ? value.zxy : depth_axis == 1 ? value.yzx : value;
}

// The index is never full, so a probe meets an empty slot. With no atlas there are none.
uint4 ink_probe(uint4 key) {
    uint slot = ink_hash(key);
    uint4 found = ink_slot(slot, 0u);
    uint4 entry = ink_slot(slot, 1u);
    while (any(found != key) && found.w != 0u && ink_grid_cell.w != 0) {
        found = ink_slot(++slot, 0u);
        entry = ink_slot(slot, 1u);
    }
    return all(found == key) ? entry : (uint4)0u;
}

// Far cells share an entry with their block of 8 x 4, in which each picks one of four shades. This
// makes up the entry that such a cell would have if it were coarse.
uint4 ink_probe_distant(int3 cell, int axis, int facing) {
    int3 shifts = (int3)ink_from_facing(float3(3.0, 2.0, 0.0), axis);
    uint4 block = ink_probe((uint4)int4(cell >> shifts, facing + 9));
    float3 within = ink_to_facing((float3)(cell & (((int3)1 << shifts) - 1)), axis);
    uint3 bits = (block.yzw >> uint(within.x + 8.0 * within.y)) & (uint3)1u;
    uint shade = (block.x >> (8u * bits.y + 16u * bits.z)) & 0xFFu;
    uint quarter = (shade >> 3u) << 8u | (shade & 7u) * 255u / 7u;
    return uint4(uint(INK_TILE_SIDE) << 26u, bits.x << (shade >> 3u),
                 (uint2)(bits.x * quarter * 0x10001u));
}

InkCanvas ink_shared_canvas() {
    return ink_make_canvas(int4(ink_grid_cell.xyz, 1), ink_grid_offset);
}

InkPoint ink_find_on(InkCanvas canvas, float3 position, float3 face_normal, uint layer_mask) {
    float3 size = abs(face_normal);
    int axis = size.y > size.x * INK_TIE ? 1 : 0;
    axis = size.z > max(size.x, size.y) * INK_TIE ? 2 : axis;
    int facing = 2 * axis + (ink_to_facing(face_normal, axis).z < 0.0 ? 1 : 0);
    float3 grid = position * canvas.offset.w + canvas.offset.xyz;
    float3 cells = floor(grid / INK_CELL_SIDE);

    InkPoint spot;
    spot.cell = canvas.cell.xyz + (int3)cells;
    spot.axis = axis;
    spot.voxel = ink_to_facing(grid - cells * INK_CELL_SIDE, axis);
    spot.entry = ink_probe((uint4)int4(spot.cell, facing + 1));
    if (spot.entry.y == 0u && ink_distant_blocks != 0u) {
        spot.entry = ink_probe_distant(spot.cell, axis, facing);
    }
    spot.visible = spot.entry.y & layer_mask;
    return spot;
}

InkPoint ink_find(float3 position, float3 face_normal, uint layer_mask) {
    return ink_find_on(ink_shared_canvas(), position, face_normal, layer_mask);
}

// A layer's place among those that the cell holds. Four of them make a group, in one tile.
uint ink_rank(InkPoint spot, int layer) {
    return ink_count_bits(spot.entry.y & ((1u << uint(layer)) - 1u));
}

float4 ink_channel(uint rank) {
    return (float4)((uint4)(rank % 4u) == uint4(0u, 1u, 2u, 3u));
}

// A cell with no tiles has one layer and one value in each quarter.
float4 ink_fetch_coarse(InkPoint spot, uint group) {
    uint pair = spot.voxel.y < 0.5 * INK_CELL_SIDE ? spot.entry.z : spot.entry.w;
    uint quarter = spot.voxel.x < 0.5 * INK_CELL_SIDE ? pair & 0xFFFFu : pair >> 16u;
    uint rank = ink_rank(spot, int(quarter >> 8u));
    return ink_channel(rank) * (rank / 4u == group ? float(quarter & 0xFFu) / 255.0 : 0.0);
}

// A group's four values, at most half a voxel from the point along each axis.
float4 ink_fetch(InkPoint spot, uint group, float3 offset) {
    float3 voxel = spot.voxel + offset;
    uint place = spot.entry.x;
    uint span = (place >> 26u) & 15u;
    float depth = voxel.z + 0.5 - float((place >> 22u) & 15u);
    float below = floor(depth);
    // A depth that is not stored has no share, and so any tile may be read for it.
    float2 depths = below + float2(0.0, 1.0);
    float2 shares = (1.0 - abs(depths - depth)) * clamp(depths + 1.0, 0.0, 1.0) *
                  clamp(float(span) - depths, 0.0, 1.0);
    if ((place & INK_HAS_TILES) == 0u) {
        return ink_fetch_coarse(spot, group) * (shares.x + shares.y);
    }
    uint tile = (place & 0x3FFFFFu) + group * span;
    uint row = tile / INK_PAGE_TILES.x;
    const float2 tile_size = 1.0 / (float2)INK_PAGE_TILES;
    float2 corner = float2(float(tile % INK_PAGE_TILES.x) + below, float(row % INK_PAGE_TILES.y));
    float2 within = (voxel.xy + 1.0) * (tile_size / INK_TILE_SIDE);
    float3 nearer = float3(corner * tile_size + within, float(row / INK_PAGE_TILES.y));
    return shares.x * ink_tiles.SampleLevel(ink_linear_clamp_sampler, nearer, 0.0) +
           shares.y * ink_tiles.SampleLevel(ink_linear_clamp_sampler, nearer + float3(tile_size.x,
                                                                                      0.0, 0.0),
                                            0.0);
}

float ink_weight(InkPoint spot, int layer) {
    if (((spot.visible >> uint(layer)) & 1u) == 0u) {
        return 0.0;
    }
    uint rank = ink_rank(spot, layer);
    return dot(ink_fetch(spot, rank / 4u, (float3)0.0), ink_channel(rank));
}

// The two strongest of some layers, and the sum of them all. A tie goes to the first.
struct InkLeaders {
    int2 layers;
    float2 weights;
    float total;
};

InkLeaders ink_make_leaders(int2 layers, float2 weights, float total) {
    InkLeaders made = {layers, weights, total};
    return made;
}

InkLeaders ink_leaders(InkPoint spot, uint among) {
    uint2 bits = (uint2)0u;
    float2 best = (float2)0.0;
    float total = 0.0;
    uint left = spot.entry.y;
    among &= spot.visible;
    for (uint group = 0u; (left & among) != 0u; group++) {
        float4 weights = ink_fetch(spot, group, (float3)0.0);
        for (int channel = 0; channel < 4; channel++) {
            uint bit = left & (0u - left);
            float weight = (bit & among) != 0u ? weights[channel] : 0.0;
            left ^= bit;
            bits.y = weight > best.x ? bits.x : weight > best.y ? bit : bits.y;
            bits.x = weight > best.x ? bit : bits.x;
            best = float2(max(best.x, weight), max(best.y, min(best.x, weight)));
            total += weight;
        }
    }
    return ink_make_leaders(int2(ink_bit_number(bits.x), ink_bit_number(bits.y)), best, total);
}

// Only the first of the leaders, and the total. Most cells hold one group, all of it visible.
InkLeaders ink_leader(InkPoint spot) {
    uint4 lefts = (uint4)spot.entry.y;
    for (int channel = 1; channel < 4; channel++) {
        lefts[channel] = lefts[channel - 1] & (lefts[channel - 1] - 1u);
    }
    float4 weights = ink_fetch(spot, 0u, (float3)0.0);
    float best = max(max(weights.x, weights.y), max(weights.z, weights.w));
    uint left = best == weights.x   ? lefts.x
                : best == weights.y ? lefts.y
                : best == weights.z ? lefts.z
                                    : lefts.w;
    InkLeaders leaders = ink_make_leaders((int2)ink_bit_number(left & (0u - left)), float2(best,
                                                                                           0.0),
                                          dot(weights, (float4)1.0));
    if (((lefts.w & (lefts.w - 1u)) | (spot.entry.y ^ spot.visible)) != 0u) {
        leaders = ink_leaders(spot, INK_EVERY_LAYER);
    }
    return leaders;
}

int ink_owner(InkPoint spot) {
    spot.visible &= ~ink_local_layers;
    InkLeaders leaders = ink_leader(spot);
    return leaders.weights.x >= INK_OWNED ? leaders.layers.x : -1;
}

float4 ink_color(float3 position, float3 face_normal, uint layer_mask) {
    InkLeaders leaders = ink_leader(ink_find(position, face_normal, layer_mask));
    float4 color = ink_looks.Load(int3(int2(0, leaders.layers.x), 0));
    bool stains = ((ink_add_layers >> uint(leaders.layers.x)) & 1u) != 0u;
    // Where three inks meet, none is at a half, but together they cover the point.
    bool inked = leaders.weights.x >= INK_OWNED || leaders.total > 0.99;
    return float4(color.rgb, color.a * (stains ? leaders.weights.x : float(inked)));
}

// ---- Looks ----
#ifndef INK_NO_SHADING

// A `cover` layer falls from 1 to 0 over this many voxels.
static const float INK_RAMP = 3.0;
static const float INK_NEARLY_OWNED = 0.46;
// The rim is this steep at the edge, and levels off over this many voxels.
static const float INK_RIM_SLOPE = 1.5;
static const float INK_RIM_WIDTH = 1.45;
// The light lost low on the rim, and on the surface at its foot, and how many voxels that reaches.
static const float INK_RIM_SHADE = 0.6;
static const float INK_FOOT_SHADE = 0.45;
static const float INK_FOOT_REACH = 0.35;
static const float INK_RIPPLE = 0.075;

// A pixel's place on the surface. Vectors are in voxels, along the world's axes.
struct InkPixel {
    InkPoint spot;
    float3 within; // from the cell's corner
    float3 face_normal;
    float3 step_x; // to the next pixel
    float3 step_y;
    float size;  // the longer of those steps
    int detail;  // voxels to one of the world's
};

// In its `coverage`, the layer's opacity.
struct InkLook {
    InkMaterial material;
    float rim;
};

InkLook ink_make_look(InkMaterial material, float rim) {
    InkLook made = {material, rim};
    return made;
}

float4 ink_triplanar(InkPixel pixel, float3 normal, float slice, float repeats_per_cell) {
    // Whole repeats wrap away in 24-bit fixed point, so the image is sharp at any distance.
    const float one = 16777216.0;
    uint3 start = (uint3)pixel.spot.cell * uint(frac(repeats_per_cell) * one) & (uint3)0xFFFFFFu;
    float scale = repeats_per_cell / INK_CELL_SIDE;
    float3 at = (float3)start / one + pixel.within * scale;
    float3 dx = pixel.step_x * scale;
    float3 dy = pixel.step_y * scale;
    float3 shares = normal * normal * normal * normal;
    shares /= shares.x + shares.y + shares.z;
    return shares.x * ink_look_texel(float3(at.zy, slice), dx.zy, dy.zy) +
           shares.y * ink_look_texel(float3(at.xz, slice), dx.xz, dy.xz) +
           shares.z * ink_look_texel(float3(at.xy, slice), dx.xy, dy.xy);
}

InkMaterial ink_mix(InkMaterial a, InkMaterial b, float share) {
    return ink_make_material(lerp(a.albedo, b.albedo, share), lerp(a.roughness, b.roughness, share),
                             lerp(a.metalness, b.metalness, share), lerp(a.emission, b.emission,
                                                                         share),
                             lerp(a.normal, b.normal, share), lerp(a.coverage, b.coverage, share));
}

// The look of the two leaders together, the second having `share` of it.
InkLook ink_look(InkPixel pixel, float3 normal, int2 layers, float share) {
    InkLook blend = ink_make_look(ink_make_material((float3)0.0, 0.0, 0.0, (float3)0.0, normal,
                                                    0.0), 0.0);
    for (float part = 1.0; part > 0.0; part = share, share = 0.0, layers.x = layers.y) {
        float4 color = ink_looks.Load(int3(int2(0, layers.x), 0));
        float4 finish = ink_looks.Load(int3(int2(1, layers.x), 0));
        float2 image = ink_looks.Load(int3(int2(2, layers.x), 0)).xy;
        if (image.x >= 0.0) {
            color *= ink_triplanar(pixel, normal, image.x, image.y / float(pixel.detail));
        }
        InkMaterial own =
            ink_make_material(color.rgb, finish.x, finish.y, color.rgb * finish.z, normal, color.a);
        blend = ink_make_look(ink_mix(blend.material, own, part), lerp(blend.rim, finish.w, part));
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
    float2 pull = stains.weights * stains.weights;
    InkLook look = ink_look(pixel, bare.normal, stains.layers, pull.y / (pull.x + pull.y));
    return ink_lay(bare, look.material, smoothstep(0.0, 1.0, min(stains.total, 1.0)));
}

// How each leader changes per voxel along the surface. Differences across a whole voxel are
// continuous, where the trilinear value's own slope would show every voxel in the highlights.
float3x3 ink_slopes(InkPixel pixel, InkLeaders inks) {
    InkPoint spot = pixel.spot;
    float3 normal = ink_to_facing(pixel.face_normal, spot.axis);
    float2 rise = clamp(-normal.xy / normal.z, -1.0, 1.0);
    float3 along_u = 0.5 * float3(1.0, 0.0, rise.x);
    float3 along_v = 0.5 * float3(0.0, 1.0, rise.y);
    uint2 ranks = uint2(ink_rank(spot, inks.layers.x), ink_rank(spot, inks.layers.y));
    ranks.y = inks.weights.y > 0.0 ? ranks.y : ranks.x;
    uint2 groups = ranks / 4u;
    float4 changes = (float4)0.0; // along u and v, for each leader
    for (uint group = min(groups.x, groups.y); group <= max(groups.x, groups.y); group++) {
        float4 over_u = ink_fetch(spot, group, along_u) - ink_fetch(spot, group, -along_u);
        float4 over_v = ink_fetch(spot, group, along_v) - ink_fetch(spot, group, -along_v);
        float4 leading = ink_channel(ranks.x) * float(group == groups.x);
        float4 trailing = ink_channel(ranks.y) * float(group == groups.y);
        changes += float4(dot(leading, over_u), dot(leading, over_v), dot(trailing, over_u),
                          dot(trailing, over_v));
    }
    float3 first = ink_from_facing(float3(changes.xy, 0.0), spot.axis);
    float3 second = ink_from_facing(float3(changes.zw, 0.0), spot.axis);
    second *= ranks.y != ranks.x ? 1.0 : 0.0;
    return float3x3(first - pixel.face_normal * dot(first, pixel.face_normal),
                    second - pixel.face_normal * dot(second, pixel.face_normal), (float3)0.0);
}

// How much a value with this slope changes from one pixel to the next.
float ink_step(InkPixel pixel, float3 slope) {
    return length(float2(dot(slope, pixel.step_x), dot(slope, pixel.step_y)));
}

// The share of the pixel in which a value with this slope is above zero. Far away, that tends to
// the value itself, which is the smoothest that the canvas holds.
float ink_share_above(InkPixel pixel, float value, float3 slope, float widest) {
    float width = 1.4 * ink_step(pixel, slope) + 0.2 * max(pixel.size - 1.0, 0.0) / INK_RAMP;
    return clamp(0.5 + value / clamp(width, 1e-4, widest), 0.0, 1.0);
}

// Slow swells that break up reflections, as on any wet surface. They tilt the normal and nothing
// else, and repeat every 64 of the world's cells.
float3 ink_ripples(InkPixel pixel) {
    const float turn = 6.2831853 / (64.0 * INK_CELL_SIDE);
    float3 corner = (float3)(pixel.spot.cell & (int3)(64 * pixel.detail - 1)) * INK_CELL_SIDE;
    float3 at = (corner + pixel.within) * turn / float(pixel.detail);
    float3 warp = sin(mul(float3x3(float3(37.0, 19.0, -23.0), float3(-17.0, 41.0, 29.0),
                                   float3(31.0, -26.0, 43.0)), at));
    float3 broad = mul(float3x3(float3(71.0, -33.0, 27.0), float3(29.0, 67.0, -38.0),
                                float3(-31.0, 36.0, 73.0)), at);
    float3 fine = mul(float3x3(float3(139.0, 83.0, -91.0), float3(-97.0, 149.0, 79.0),
                               float3(89.0, -101.0, 131.0)), at);
    return cos(broad + 1.9 * warp.yzx) + 0.55 * cos(fine + 2.6 * warp.zxy + 1.3 * warp);
}

// 1 up to zero, easing out to 0 at one.
float ink_falloff(float part) {
    float left = clamp(1.0 - part, 0.0, 1.0);
    return left * left;
}

// Whether each of the four voxels round a point is inked. Where three inks meet, each one alone can
// sag below a half between such voxels.
bool ink_enclosed(InkPoint spot) {
    float2 first = floor(spot.voxel.xy - 0.5) + 0.5;
    float weakest = 1.0;
    for (int corner = 0; corner < 4 && weakest > INK_NEARLY_OWNED; corner++) {
        spot.voxel.xy = first + (float2)int2(corner & 1, corner >> 1);
        weakest = min(weakest, ink_leaders(spot, ~ink_add_layers).weights.x);
    }
    return weakest > INK_NEARLY_OWNED;
}

// How a pixel lies to the nearest edge of the strongest ink.
struct InkEdge {
    float inside;  // voxels from it
    float3 inward;   // about a unit long, and shorter where two edges are equally near
    float covered; // the share of the pixel under any ink
    float rival;   // the runner-up's part of that
};

InkEdge ink_edge(InkPixel pixel, InkLeaders inks) {
    float3x3 slopes = (float3x3)0.0;
    bool sloping = inks.weights.x < 0.998 && (pixel.spot.entry.x & INK_HAS_TILES) != 0u;
    if (sloping) {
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
    if (meeting && edge.covered < 1.0 && inks.total > max(pair + 0.01, 0.98)) {
        edge.covered = ink_enclosed(pixel.spot) ? 1.0 : edge.covered;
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
    float3 tilt = edge.inward * steepness * detail +
                ink_ripples(pixel) * INK_RIPPLE * min(look.rim, 1.0) / (1.0 + pixel.size);
    look.material.normal = normalize(under.normal * (1.0 + dot(tilt, under.normal)) - tilt);
    // The highlight widens by as much as the normal turns within the pixel.
    float turn = across * detail * length(edge.inward) * (0.15 + 0.6 * steepness) +
                 INK_RIPPLE * pixel.size * min(look.rim, 1.0);
    float lobe = look.material.roughness * look.material.roughness;
    look.material.roughness = min(sqrt(length(float2(lobe, min(turn, 0.2)))), 1.0);

    float relief = min(detail, 1.0) * min(length(edge.inward), 1.0);
    float in_groove = min(8.0 * edge.rival, 1.0) * relief;
    look.material.roughness = lerp(look.material.roughness, 1.0, 0.7 * in_groove);
    look.material.albedo *= 1.0 - INK_RIM_SHADE * relief * low * sqrt(low);
    float foot = ink_falloff(-edge.inside / max(INK_FOOT_REACH, 1.5 * across));
    float shade = INK_FOOT_SHADE * relief * foot * amount * look.material.coverage;
    under.albedo *= 1.0 - shade;
#ifdef INK_OVERLAY
    // A transparent coat can darken what is under it only by covering it with matt black.
    under.coverage = lerp(under.coverage, 1.0, shade);
    under.roughness = lerp(under.roughness, 1.0, shade);
#endif
    InkMaterial result = ink_lay(under, look.material, edge.covered * amount);
    result.normal = normalize(result.normal);
    return result;
}

// All vectors are in the canvas's axes.
InkMaterial ink_shade_canvas(InkCanvas canvas, InkMaterial bare, float3 position,
                             float3 face_normal,
                             uint layer_mask) {
    InkPixel pixel;
    pixel.step_x = ddx(position) * canvas.offset.w;
    pixel.step_y = ddy(position) * canvas.offset.w;
    pixel.size = sqrt(max(dot(pixel.step_x, pixel.step_x), dot(pixel.step_y, pixel.step_y)));
    pixel.detail = abs(canvas.cell.w);
    pixel.face_normal = face_normal;
    pixel.spot = ink_find_on(canvas, position, face_normal, layer_mask);
    pixel.within = ink_from_facing(pixel.spot.voxel, pixel.spot.axis);

    InkLeaders inks = ink_leaders(pixel.spot, ~ink_add_layers);
    InkLeaders stains = ink_leaders(pixel.spot, ink_add_layers);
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

InkMaterial ink_shade(InkMaterial bare, float3 position, float3 face_normal, uint layer_mask) {
    return ink_shade_canvas(ink_shared_canvas(), bare, position, face_normal, layer_mask);
}

// Unit vectors along the surface that follow the screen's axes, and one across it.
float3x3 ink_screen_frame(float3 position) {
    float3 first = normalize(ddx(position));
    float3 across = normalize(cross(first, normalize(ddy(position))));
    return float3x3(first, cross(across, first), across);
}

// The same pixel's frames in the two spaces give the turn between them, for any transform or pose.
InkMaterial ink_shade_on(InkCanvas canvas, float3 rest_position, InkMaterial bare, float3 position,
                         float3 face_normal, uint layer_mask) {
    float3x3 now = ink_screen_frame(position);
    float3x3 rest = ink_screen_frame(rest_position);
    rest[2] *= canvas.cell.w < 0 ? -1.0 : 1.0;
    float3 rest_normal = dot(now[2], face_normal) < 0.0 ? -rest[2] : rest[2];
    float3x3 to_rest = mul(transpose(now), rest);
    bare.normal = mul(bare.normal, to_rest);
    InkMaterial result = ink_shade_canvas(canvas, bare, rest_position, rest_normal, layer_mask);
    result.normal = mul(to_rest, result.normal);
    return result;
}
#endif

#endif
