/* The inner loops. Each is written once, over "lanes", and compiled for every instruction set.
 * They use only integer maths and correctly rounded float operations, so all give the same bits. */
#ifndef INK_PAINT_KERNEL_KERNELS_H
#define INK_PAINT_KERNEL_KERNELS_H

#include "paint/apron.h"
#include "paint/footprint.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define INK_X86_KERNELS
#elif defined(__aarch64__)
#define INK_NEON_KERNELS
#endif

/* What a weight `w` does to the layers of a brick. Each is a mask of layers. */
typedef struct ink_blend {
    uint32_t raised;  /* to w */
    uint32_t added;   /* w */
    uint32_t capped;  /* at 255 - w */
    uint32_t lowered; /* by w * rate / 256 */
    uint32_t rate;
} ink_blend;

/* A point to read, in 1/128 voxel from the centre of voxel zero. */
typedef struct ink_query {
    int64_t position[3];
    uint32_t layers;
    int32_t facing;
} ink_query;

enum { INK_QUERIES_AT_ONCE = 64, INK_BLOCK = 16 };

/* Triangles that may block paint, measured from the splat's centre. Spare places are all zero. */
typedef struct ink_blockers {
    float corners[3][3][INK_BLOCK]; /* by corner, axis and triangle */
} ink_blockers;

/* From a common origin. `share` is how much of `path` is free. */
typedef struct ink_sight_line {
    float path[3];
    float share;
    int32_t blocker; /* the triangle that ends it, or INK_NONE */
} ink_sight_line;

typedef struct ink_kernels {
    int32_t simd;

    /* Writes a slice of weights for each of `depths` that gets any, and returns those depths.
     * `first` is the centre of the cell's first voxel. */
    uint32_t (*weigh)(const ink_footprint *footprint, const float first[3], uint32_t depths,
                      uint8_t *weights);

    /* Applies a slice of weights at each of `depths`, all of which the brick stores. Gives each
     * changed layer's greatest value in `peaks`, which is by layer. */
    void (*blend)(const ink_brick *brick, const ink_blend *blend, uint32_t depths,
                  const uint8_t *weights, uint8_t peaks[INK_MAX_LAYERS]);

    /* Adds each query's levels to its row of `layer_count`, for up to INK_QUERIES_AT_ONCE. */
    void (*sample)(const ink_canvas *canvas, const ink_query *queries, uint32_t count,
                   uint32_t layer_count, uint32_t *levels);

    /* Shortens each line to the first triangle that it meets, from either side. */
    void (*look)(const ink_blockers *blocks, size_t block_count, const float origin[3],
                 ink_sight_line *lines, uint32_t line_count);
} ink_kernels;

/* NULL if this build or this processor lacks the path. */
const ink_kernels *ink_kernels_for(int32_t simd);

const ink_kernels *ink_scalar_kernels(void);
const ink_kernels *ink_avx2_kernels(void);
const ink_kernels *ink_avx512_kernels(void);
const ink_kernels *ink_neon_kernels(void);

#endif
