/* Points and normals under the API's transforms. */
#ifndef APP_COMMON_TRANSFORM_H
#define APP_COMMON_TRANSFORM_H

#include <stdbool.h>

#include <inkfield/movable.h>

#include "common/vec3.h"

#define TRANSFORM_IDENTITY ((ink_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline ink_vec3 transform_row(const ink_transform *transform, int row) {
    return (ink_vec3){transform->rows[row][0], transform->rows[row][1], transform->rows[row][2]};
}

static inline ink_vec3 transform_point(const ink_transform *transform, ink_vec3 point) {
    return (ink_vec3){vec3_dot(transform_row(transform, 0), point) + transform->rows[0][3],
                      vec3_dot(transform_row(transform, 1), point) + transform->rows[1][3],
                      vec3_dot(transform_row(transform, 2), point) + transform->rows[2][3]};
}

static inline bool transform_mirrors(const ink_transform *transform) {
    return vec3_dot(transform_row(transform, 0),
                    vec3_cross(transform_row(transform, 1), transform_row(transform, 2))) < 0;
}

/* Of unit length, or zero. */
static inline ink_vec3 transform_normal(const ink_transform *transform, ink_vec3 normal) {
    const ink_vec3 x = transform_row(transform, 0);
    const ink_vec3 y = transform_row(transform, 1);
    const ink_vec3 z = transform_row(transform, 2);
    const ink_vec3 turned = {vec3_dot(vec3_cross(y, z), normal), vec3_dot(vec3_cross(z, x), normal),
                             vec3_dot(vec3_cross(x, y), normal)};
    return vec3_scaled(vec3_unit(turned), transform_mirrors(transform) ? -1 : 1);
}

/* Scales, turns by `yaw` radians about +Y, which takes +Z to +X, and then moves. */
static inline ink_transform transform_make(ink_vec3 scale, double yaw, ink_vec3 at) {
    return (ink_transform){{{cos(yaw) * scale.x, 0, sin(yaw) * scale.z, at.x},
                            {0, scale.y, 0, at.y},
                            {-sin(yaw) * scale.x, 0, cos(yaw) * scale.z, at.z}}};
}

static inline ink_transform transform_shift(ink_vec3 at) {
    return transform_make((ink_vec3){1, 1, 1}, 0, at);
}

#endif
