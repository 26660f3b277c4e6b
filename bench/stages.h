/* Stages that the public API only runs together with others: a hit's two, and working tiles out. */
#ifndef BENCH_STAGES_H
#define BENCH_STAGES_H

#include "bots/bots.h"

/* A batch of fitted splats. They are good in any world with the same surfaces and layers. */
typedef struct splat_batch splat_batch;

typedef struct voxel_block {
    uint8_t *voxels;
    size_t size;
} voxel_block;

splat_batch *splat_batch_create(uint32_t count);
void splat_batch_destroy(splat_batch *batch);

/* Checks, filters, quantises and fits as many shots as the batch holds. It paints nothing. */
void splat_batch_fit(splat_batch *batch, ink_world *world, const bot_shot *shots);

/* All that an edit costs: finding the cells, weighing, blending, and marking what changed. */
void splat_batch_apply(const splat_batch *batch, ink_world *world);

/* The bricks that each splat writes, in order, once the batch is applied. The caller frees the
 * array; the blocks last until the world changes. */
voxel_block *splat_batch_bricks(const splat_batch *batch, ink_world *world, size_t *count);

/* Runs the whole pipeline for a square of the first layer's tiles, up to their finished instances,
 * and returns a checksum of those. `side` is a multiple of 64. */
uint64_t tiles_evaluate_block(const ink_world *world, int32_t first_q, int32_t side);

#endif
