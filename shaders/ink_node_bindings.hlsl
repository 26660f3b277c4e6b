// The paint sampler for a code node of a material graph, which can declare no bindings of its own
// and is handed only floats and ordinary textures. Include this in place of ink_paint.hlsl, and
// assign the node's inputs to the variables below before you call the sampler.
//
// `ink_index` has the bytes of INK_TEXTURE_INDEX, as an RGBA8 texture that is four times as wide.
// A float cannot hold every 32-bit integer, so pass each as two halves for ink_join.

#ifndef INK_NODE_BINDINGS_HLSL
#define INK_NODE_BINDINGS_HLSL

static Texture2D<float4> ink_index;
static Texture2DArray<float4> ink_tiles;
static SamplerState ink_linear_clamp_sampler;
static Texture2D<float4> ink_looks;
static Texture2DArray<float4> ink_look_textures;
static SamplerState ink_trilinear_repeat_sampler;
static int4 ink_grid_cell;
static float4 ink_grid_offset;
static uint ink_add_layers;
static uint ink_distant_blocks;
static uint ink_local_layers;

// From the upper and the lower 16 bits of four integers, signed or not, each from 0 to 65,535.
uint4 ink_join(float4 upper, float4 lower) {
    return (uint4)upper << 16u | (uint4)lower;
}

static const uint2 INK_PAGE_TILES = uint2(128u, 16u);
static const uint INK_SLOTS_PER_ROW = 1024u;

uint ink_word(uint column, uint row) {
    uint4 bytes = (uint4)(ink_index.Load(int3(column, row, 0)) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}

uint4 ink_slot(uint slot, uint texel) {
    slot &= uint(ink_grid_cell.w);
    uint column = slot % INK_SLOTS_PER_ROW * 8u + texel * 4u;
    uint row = slot / INK_SLOTS_PER_ROW;
    return uint4(ink_word(column, row), ink_word(column + 1u, row), ink_word(column + 2u, row),
                 ink_word(column + 3u, row));
}

float4 ink_look_texel(float3 place, float2 by_x, float2 by_y) {
    return ink_look_textures.SampleGrad(ink_trilinear_repeat_sampler, place, by_x, by_y);
}

#define INK_OWN_BINDINGS
#include "ink_paint.hlsl"

#endif
