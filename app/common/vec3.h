/* Arithmetic on the API's vectors of doubles, in operations that round alike everywhere. */
#ifndef APP_COMMON_VEC3_H
#define APP_COMMON_VEC3_H

#include <inkfield/base.h>

#include <math.h>

static inline double vec3_part(ink_vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static inline ink_vec3 vec3_along(ink_vec3 from, ink_vec3 direction, double distance) {
    return (ink_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                      from.z + direction.z * distance};
}

static inline ink_vec3 vec3_between(ink_vec3 from, ink_vec3 to) {
    return vec3_along(to, from, -1);
}

static inline ink_vec3 vec3_scaled(ink_vec3 vector, double factor) {
    return vec3_along((ink_vec3){0, 0, 0}, vector, factor);
}

static inline ink_vec3 vec3_raised(ink_vec3 point, double height) {
    point.y += height;
    return point;
}

static inline ink_vec3 vec3_mix(ink_vec3 from, ink_vec3 to, double share) {
    return vec3_along(from, vec3_between(from, to), share);
}

static inline double vec3_dot(ink_vec3 a, ink_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ink_vec3 vec3_cross(ink_vec3 a, ink_vec3 b) {
    return (ink_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(ink_vec3 vector) {
    return sqrt(vec3_dot(vector, vector));
}

static inline double vec3_distance(ink_vec3 from, ink_vec3 to) {
    return vec3_length(vec3_between(from, to));
}

/* Zero stays zero. */
static inline ink_vec3 vec3_unit(ink_vec3 vector) {
    const double length = vec3_length(vector);
    return length > 0 ? vec3_scaled(vector, 1 / length) : vector;
}

#endif
