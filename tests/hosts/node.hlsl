// A code node that is handed floats and ordinary textures, and shows the albedo as gl/camera.c
// does. compile_hlsl.sh gives each `given_` texture the name that ink_gl_bind looks for.
#include "ink_node_bindings.hlsl"

Texture2D index_bytes;
Texture2DArray given_tiles;
Texture2D given_looks;
Texture2DArray given_look_textures;
SamplerState filtering;

uniform float4 cell_upper;
uniform float4 cell_lower;
uniform float4 bits_upper; // add_layers, distant_blocks, the layer mask and local_layers
uniform float4 bits_lower;
uniform float4 grid_offset;
uniform float3 normal;

float4 main(float3 position : TEXCOORD0) : SV_Target {
    ink_index = index_bytes;
    ink_tiles = given_tiles;
    ink_linear_clamp_sampler = filtering;
    ink_looks = given_looks;
    ink_look_textures = given_look_textures;
    ink_trilinear_repeat_sampler = filtering;
    ink_grid_cell = (int4)ink_join(cell_upper, cell_lower);
    ink_grid_offset = grid_offset;
    uint4 bits = ink_join(bits_upper, bits_lower);
    ink_add_layers = bits.x;
    ink_distant_blocks = bits.y;
    ink_local_layers = bits.w;

    float3 face = normalize(cross(ddx(position), ddy(position)));
    face *= dot(face, normal) < 0.0 ? -1.0 : 1.0;
    InkMaterial bare = ink_make_material((float3)0.0, 1.0, 0.0, (float3)0.0, normal, 0.0);
    InkMaterial inked = ink_shade(bare, position, face, bits.z);
    return float4(inked.albedo, inked.coverage);
}
