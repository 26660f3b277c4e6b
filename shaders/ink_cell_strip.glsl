// The cell strip's sampler, for GLSL ES 3.00 and GLSL 3.30.
//
//   vec4 ink_cell_strip(vec3 position)
//       The linear colour and the intensity of the newest splat in the point's cell that reaches
//       it, or zero. `position` is relative to the render origin.

#define INK_SHADER_VERSION 1

precision highp float;
precision highp int;

uniform highp sampler2D ink_strip;
uniform ivec4 ink_strip_shape; // cells along an axis, slots in a cell, cells in a row of texels
uniform vec4 ink_strip_offset; // the render origin, from the box's min
uniform vec4 ink_strip_scale;  // cells per unit

vec4 ink_cell_strip(vec3 position) {
    vec3 point = position + ink_strip_offset.xyz;
    vec3 place = point * ink_strip_scale.xyz;
    int side = ink_strip_shape.x;
    if (side == 0 || any(lessThan(place, vec3(0.0))) || any(greaterThan(place, vec3(side)))) {
        return vec4(0.0);
    }
    ivec3 cell = min(ivec3(place), side - 1);
    int number = cell.x + side * (cell.y + side * cell.z);
    ivec2 first = ivec2(number % ink_strip_shape.z * 2 * ink_strip_shape.y,
                        number / ink_strip_shape.z);
    // Slots run from the newest to the oldest, and an empty one has no radius.
    for (int slot = 0; slot < ink_strip_shape.y; slot++) {
        vec4 sphere = texelFetch(ink_strip, first + ivec2(2 * slot, 0), 0);
        vec3 away = point - sphere.xyz;
        if (sphere.w == 0.0) {
            break;
        }
        if (dot(away, away) <= sphere.w * sphere.w) {
            return texelFetch(ink_strip, first + ivec2(2 * slot + 1, 0), 0);
        }
    }
    return vec4(0.0);
}
