// The sampler for primitive data, in HLSL; docs/rendering.md says how to feed it.
// tools/hlsl.mjs makes this file from ink_primitive_data.glsl: change that one.
//
//   InkMark ink_primitive_mark(float data[36], int base_slot, int marks, float3 rest_position)
//       The layer and the intensity of the newest mark that reaches the point, or -1 and 0. `data`
//       is from ink_primitive_data_get, and the next two are as in its description.

#ifndef INK_PRIMITIVE_DATA_HLSL
#define INK_PRIMITIVE_DATA_HLSL

#define INK_SHADER_VERSION 1

struct InkMark {
    int layer;
    float intensity;
};

InkMark ink_make_mark(int layer, float intensity) {
    InkMark made = {layer, intensity};
    return made;
}

InkMark ink_primitive_mark(float data[36], int base_slot, int marks, float3 rest_position) {
    InkMark found = ink_make_mark(-1, 0.0);
    for (int slot = base_slot; slot < base_slot + 5 * marks; slot += 5) {
        float3 center = float3(data[slot], data[slot + 1], data[slot + 2]);
        if (distance(rest_position, center) < data[slot + 3]) {
            found = ink_make_mark(int(data[slot + 4]), frac(data[slot + 4]));
        }
    }
    return found;
}

#endif
