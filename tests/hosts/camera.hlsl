// The material of gl/camera.c in HLSL, with the same inputs.
#include "ink_cell_strip.hlsl"
#include "ink_paint.hlsl"

uniform float3 normal;
uniform uint mask;
uniform int show;
uniform int first_layer;

float4 main(float3 position : TEXCOORD0) : SV_Target {
    InkMaterial inked = ink_make_material((float3)0.0, 1.0, 0.0, (float3)0.0, normal, 0.0);
    // A loop, since the software renderer would run both sides of an `if`.
    for (bool shades = show >= 2 && show <= 4; shades; shades = false) {
        inked = ink_shade(inked, position, normal, mask);
    }
    InkPoint spot = ink_find(position, normal, mask);
    float weights[4] = {0.0, 0.0, 0.0, 0.0};
    for (int channel = 0; channel < 4 && show == 0; channel++) {
        weights[channel] = ink_weight(spot, first_layer + channel);
    }
    return show == 0   ? float4(weights[0], weights[1], weights[2], weights[3])
           : show == 1 ? (float4)(float(ink_owner(spot) + 1) / 255.0)
           : show == 2 ? float4(inked.albedo, inked.coverage)
           : show == 3 ? float4(inked.normal * 0.5 + 0.5, 1.0)
           : show == 4 ? float4(inked.roughness, inked.metalness, inked.emission.rg)
           : show == 5 ? ink_cell_strip(position)
                       : ink_color(position, normal, mask);
}
