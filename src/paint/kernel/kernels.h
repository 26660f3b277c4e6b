/* The inner loops. Each is written once, over "lanes", and compiled for every instruction set.
 * They use only integer maths and correctly rounded float operations, so all give the same bits. */
#ifndef INK_PAINT_KERNEL_KERNELS_H
#define INK_PAINT_KERNEL_KERNELS_H

#include "paint/apron.h"
#include "paint/bins.h"
#include "paint/footprint.h"
#include "paint/stack.h"
#include "paint/target.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define INK_X86_KERNELS
#elif defined(__aarch64__)
#define INK_NEON_KERNELS
#elif defined(__wasm_simd128__)
#define INK_WASM_KERNELS
#endif

/* What a weight `w` does to the layers of a brick. Each is a mask of layers. */
typedef struct ink_blend {
    uint32_t raised;  /* to w */
    uint32_t added;   /* w */
    uint32_t capped;  /* at 255 - w */
    uint32_t lowered; /* by w * rate / 256 */
    uint32_t rate;
} ink_blend;

typedef struct ink_reaching {
    const ink_near_bin *bins;
    size_t bin_count;
    ink_origin origin;
    float reach_squared;
    bool aprons; /* list the cells that are out of reach too, with no depths */
} ink_reaching;

typedef struct ink_weighing {
    const ink_footprint *footprints; /* by facing */
    uint32_t cut_facings;            /* a plain brush needs only their footprints */
    bool plain;
    ink_parabola parabola; /* of a plain brush */
    bool aprons;           /* keep the targets that have no depths */
    ink_origin origin;
    const ink_canvas *canvas;
    ink_covering covering;
    uint8_t *weights;
    ink_stack *stacks;
    size_t free_slice; /* a target takes at most one for each depth that it had */
    bool all_stacked;  /* these two are brought up to date */
} ink_weighing;

/* A point to read, in 1/128 voxel from the centre of voxel zero. */
typedef struct ink_query {
    int64_t position[3];
    uint32_t layers;
    int32_t facing;
} ink_query;

static inline ink_query ink_query_at(const ink_space *space, ink_vec3 position, ink_vector normal,
                                     uint32_t layers) {
    const double scale = space->voxels_per_unit * INK_FRACTION_ONE;
    const int64_t offset = INK_GRID_ORIGIN * INK_FRACTION_ONE - INK_FRACTION_ONE / 2;
    return (ink_query){{ink_round(position.x * scale) + offset,
                        ink_round(position.y * scale) + offset,
                        ink_round(position.z * scale) + offset},
                       layers,
                       ink_dominant_facing(normal)};
}

static inline ink_query ink_query_in_grid(ink_vector position, int facing, uint32_t layers) {
    ink_query query = {.layers = layers, .facing = facing};
    for (int axis = 0; axis < 3; axis++) {
        query.position[axis] =
            ink_round(position.at[axis] * INK_FRACTION_ONE) - INK_FRACTION_ONE / 2;
    }
    return query;
}

enum { INK_BINS_AT_ONCE = 16, INK_TARGETS_AT_ONCE = 64, INK_QUERIES_AT_ONCE = 64, INK_BLOCK = 16 };
enum {
    INK_QUARTERS = 4,
    INK_OWNER_BITS = 6,
    INK_LEANS = 8,
    INK_NOBODY = INK_MAX_LAYERS,
    INK_LEAST_OWNING = INK_FULL / 2 + 1
};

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

/* Some of a column's candidates. Their u and v are from a cell's corner. */
enum { INK_CANDIDATES = 64, INK_LATTICE_ONE = 2048 /* a voxel */, INK_RANK_ONE = 1 << 15 };
typedef struct ink_candidates {
    uint32_t u[INK_CANDIDATES], v[INK_CANDIDATES];
    uint32_t seed[INK_CANDIDATES];
    uint32_t rank[INK_CANDIDATES]; /* its index and a random fraction */
} ink_candidates;

/* A linear function of u and v. */
enum { INK_SHEET_TESTS = 5 };
typedef struct ink_ramp {
    int32_t by_u, by_v, offset;
} ink_ramp;

/* Arrays of tiles are worked on in whole blocks, so what follows the last must be finite. */
enum { INK_TILES_AT_ONCE = 64 };

/* All that decides a tile before its ground is known. Lengths are in the world's units. */
typedef struct ink_tiling {
    double by_q[2], by_r; /* a centre is q * by_q, and r * by_r along the second axis */
    double biome_scale;   /* noise cells to a unit */
    uint32_t seed, biome_seed;
    bool has_biome;
    float scale[2], jitter[2];
    float turn; /* degrees of yaw */
} ink_tiling;

typedef struct ink_tile_draws {
    int32_t q[INK_TILES_AT_ONCE], r[INK_TILES_AT_ONCE];
    double at[2][INK_TILES_AT_ONCE]; /* after jitter */
    float biome[INK_TILES_AT_ONCE], chance[INK_TILES_AT_ONCE];
    float yaw[INK_TILES_AT_ONCE], scale[INK_TILES_AT_ONCE];
} ink_tile_draws;

/* Noise terrain. */
typedef struct ink_relief {
    double samples_per_unit;
    uint32_t step;          /* of the noise's coordinates from one sample to the next */
    uint32_t fraction_bits; /* of those */
    uint32_t seed, octaves;
    float base, height, roughness; /* metres */
} ink_relief;

/* The ground under some points: its height, and its rise over one sample along each axis. */
typedef struct ink_relief_points {
    double at[2][INK_TILES_AT_ONCE];
    float heights[INK_TILES_AT_ONCE], rises[2][INK_TILES_AT_ONCE];
} ink_relief_points;

typedef struct ink_kernels {
    int32_t simd;

    /* Lists the cells of up to INK_BINS_AT_ONCE bins that are within reach, and returns how many
     * there are. */
    size_t (*list)(const ink_reaching *job, ink_target *targets);

    /* Finds the entries of up to INK_TARGETS_AT_ONCE targets, and writes a slice and a stack for
     * each depth that gets any weight. Moves those that still matter to `kept`, which is not after
     * `listed`, and counts them. */
    size_t (*weigh)(ink_weighing *job, const ink_target *listed, size_t count, ink_target *kept);

    /* Applies a slice of weights to each stack that has a pattern. */
    void (*cover)(const ink_stack *stacks, const uint8_t *weights, size_t count);

    /* Applies a slice to each of these depths, which the brick stores. Returns the layers that may
     * still hold paint. */
    uint32_t (*blend)(const ink_brick *brick, const ink_blend *blend, uint32_t depths,
                      const uint8_t *weights);

    /* The greatest value of a layer that the brick holds. */
    uint8_t (*peak)(const ink_brick *brick, int layer);

    /* The owner, or INK_NOBODY, of each quarter of each voxel, at one depth and `lean` eighths of a
     * voxel more. Each takes INK_OWNER_BITS. */
    void (*judge)(const ink_brick *brick, int depth, int lean, uint32_t layer_mask,
                  uint32_t owners[INK_SLICE]);

    /* Adds each query's levels to its row of `layer_count`, for up to INK_QUERIES_AT_ONCE. */
    void (*sample)(const ink_canvas *canvas, const ink_query *queries, uint32_t count,
                   uint32_t layer_count, uint32_t *levels);

    /* Shortens each line to the first triangle that it meets, from either side. */
    void (*look)(const ink_blockers *blocks, size_t block_count, const float origin[3],
                 ink_sight_line *lines, uint32_t line_count);

    /* The candidates of a column from the `first`; and those at which no test is negative. */
    void (*draw)(uint32_t column, uint32_t first, ink_candidates *candidates);
    uint64_t (*pass)(const ink_candidates *candidates, const ink_ramp tests[INK_SHEET_TESTS]);

    /* Each fills in the rest of its struct from the first fields. */
    void (*draw_tiles)(const ink_tiling *tiling, uint32_t count, ink_tile_draws *draws);
    void (*find_relief)(const ink_relief *relief, uint32_t count, ink_relief_points *points);

    /* Up to INK_TILES_AT_ONCE samples of one row. */
    void (*relief_row)(const ink_relief *relief, uint32_t column, uint32_t row, uint32_t count,
                       float heights[INK_TILES_AT_ONCE]);
} ink_kernels;

/* NULL if this build or this processor lacks the path. */
const ink_kernels *ink_kernels_for(int32_t simd);

const ink_kernels *ink_scalar_kernels(void);
const ink_kernels *ink_avx2_kernels(void);
const ink_kernels *ink_avx512_kernels(void);
const ink_kernels *ink_neon_kernels(void);
const ink_kernels *ink_wasm_kernels(void);

#endif
