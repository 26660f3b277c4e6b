/* A three-dimensional vector in each lane. See bodies.h. */
#ifndef INK_PAINT_KERNEL_TRIPLE_H
#define INK_PAINT_KERNEL_TRIPLE_H

typedef struct triple {
    floats x, y, z;
} triple;

KERNEL triple triple_all(const float value[3]) {
    return (triple){floats_all(value[0]), floats_all(value[1]), floats_all(value[2])};
}

KERNEL floats triple_dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KERNEL triple triple_cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KERNEL triple triple_scale(triple a, floats factor) {
    return (triple){a.x * factor, a.y * factor, a.z * factor};
}

KERNEL triple triple_subtract(triple a, triple b) {
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

#endif
