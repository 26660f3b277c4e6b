/* A hit's two stages, which the public API only runs together. */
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

#endif
