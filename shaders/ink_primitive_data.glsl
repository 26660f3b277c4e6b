// The sampler for primitive data, for GLSL ES 3.00 and GLSL 3.30. It needs no texture.
//
//   InkMark ink_primitive_mark(float data[36], int base_slot, int marks, vec3 rest_position)
//       The layer and the intensity of the newest mark that reaches the point, or -1 and 0. `data`
//       is from ink_primitive_data_get, and the next two are as in its description.

#define INK_SHADER_VERSION 1

precision highp float;
precision highp int;

struct InkMark {
    int layer;
    float intensity;
};

InkMark ink_primitive_mark(float data[36], int base_slot, int marks, vec3 rest_position) {
    InkMark found = InkMark(-1, 0.0);
    for (int slot = base_slot; slot < base_slot + 5 * marks; slot += 5) {
        vec3 center = vec3(data[slot], data[slot + 1], data[slot + 2]);
        if (distance(rest_position, center) < data[slot + 3]) {
            found = InkMark(int(data[slot + 4]), fract(data[slot + 4]));
        }
    }
    return found;
}
