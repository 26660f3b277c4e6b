// The cell strip's sampler, in HLSL; docs/rendering.md says how to feed it.
// tools/hlsl.mjs makes this file from ink_cell_strip.glsl: change that one.
//
//   float4 ink_cell_strip(float3 position)
//       The linear colour and the intensity of the newest splat in the point's cell that reaches
//       it, or zero. `position` is relative to the render origin.

#ifndef INK_CELL_STRIP_HLSL
#define INK_CELL_STRIP_HLSL

#define INK_SHADER_VERSION 1

Texture2D<float4> ink_strip;
uniform int4 ink_strip_shape; // cells along an axis, slots in a cell, cells in a row of texels
uniform float4 ink_strip_offset; // the render origin, from the box's min
uniform float4 ink_strip_scale;  // cells per unit

float4 ink_cell_strip(float3 position) {
    float3 spot = position + ink_strip_offset.xyz;
    float3 place = spot * ink_strip_scale.xyz;
    int side = ink_strip_shape.x;
    if (side == 0 || any((place < (float3)0.0)) || any((place > (float3)side))) {
        return (float4)0.0;
    }
    int3 cell = min((int3)place, side - 1);
    int number = cell.x + side * (cell.y + side * cell.z);
    int2 first = int2(number % ink_strip_shape.z * 2 * ink_strip_shape.y,
                      number / ink_strip_shape.z);
    // Slots run from the newest to the oldest, and an empty one has no radius.
    for (int slot = 0; slot < ink_strip_shape.y; slot++) {
        float4 sphere = ink_strip.Load(int3(first + int2(2 * slot, 0), 0));
        float3 away = spot - sphere.xyz;
        if (sphere.w == 0.0) {
            break;
        }
        if (dot(away, away) <= sphere.w * sphere.w) {
            return ink_strip.Load(int3(first + int2(2 * slot + 1, 0), 0));
        }
    }
    return (float4)0.0;
}

#endif
