// The material of gl/movable.c in HLSL, with the same inputs.
#include "ink_paint.hlsl"
#include "ink_primitive_data.hlsl"

uniform InkCanvas canvas;
uniform float3 normal;
uniform float data[36];

float4 main(float3 rest : TEXCOORD0, float3 position : TEXCOORD1) : SV_Target {
    InkMaterial bare = ink_make_material((float3)0.0, 1.0, 0.0, (float3)0.0, normal, 0.0);
    InkMaterial inked = ink_shade_on(canvas, rest, bare, position, normal, INK_EVERY_LAYER);
    InkMark mark = ink_primitive_mark(data, 1, 7, rest);
    return float4(inked.coverage, dot(inked.normal, normal), float(mark.layer + 1) / 255.0,
                  0.5 + dot(inked.normal, float3(0.2, 0.25, 0.35)));
}
