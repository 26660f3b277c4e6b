/* The only file of the benchmarks that includes the core's private headers. */
#include "stages.h"

#include "require.h"
#include "world/hit.h"

struct splat_batch {
    uint32_t count;
    ink_splat splats[];
};

splat_batch *splat_batch_create(uint32_t count) {
    splat_batch *batch = require_array(1, sizeof *batch + count * sizeof *batch->splats);
    batch->count = count;
    return batch;
}

void splat_batch_destroy(splat_batch *batch) {
    free(batch);
}

void splat_batch_fit(splat_batch *batch, ink_world *world, const bot_shot *shots) {
    for (uint32_t index = 0; index < batch->count; index++) {
        ink_shot shot;
        ink_hit_result result;
        ink_error error;
        require_ok(ink_hit_check(world, &shots[index].hit, 0, &shot, &error), &error);
        require(ink_hit_resolve(world, &shot, &result), "out of memory");
        require(world->splats.count == 1, "a shot of the match was refused");
        batch->splats[index] = world->splats.items[0];
        require(result.accepted, "a shot of the match was refused");
    }
}

void splat_batch_apply(const splat_batch *batch, ink_world *world) {
    for (uint32_t index = 0; index < batch->count; index++) {
        require(ink_state_splat(&world->state, &batch->splats[index], 1, NULL), "out of memory");
    }
}

/* Counts the bricks, and lists them too if `blocks` is given. */
static size_t list_bricks(const splat_batch *batch, ink_state *state, voxel_block *blocks) {
    const ink_brushing with = {&state->bins, &state->canvas, state->kernels, NULL, false};
    size_t count = 0;
    for (uint32_t splat = 0; splat < batch->count; splat++) {
        ink_plan *plan = &state->plan;
        require(ink_plan_splat(plan, &with, &batch->splats[splat]), "out of memory");
        for (size_t index = 0; index < plan->targets.count; index++) {
            const ink_target *target = &plan->targets.items[index];
            const ink_brick *brick = ink_canvas_find(&state->canvas, target->key);
            if (target->depths == 0 || !brick) {
                continue;
            }
            if (blocks) {
                const size_t slices = (size_t)ink_count_bits(brick->depths) * brick->layer_count;
                blocks[count] = (voxel_block){brick->voxels, slices * INK_SLICE};
            }
            count++;
        }
        ink_plan_reset(plan);
    }
    return count;
}

voxel_block *splat_batch_bricks(const splat_batch *batch, ink_world *world, size_t *count) {
    voxel_block *blocks = require_array(list_bricks(batch, &world->state, NULL), sizeof *blocks);
    *count = list_bricks(batch, &world->state, blocks);
    return blocks;
}

uint64_t tiles_evaluate_block(const ink_world *world, int32_t first_q, int32_t side) {
    const ink_land land = ink_world_land(world);
    ink_tile_batch batch;
    uint64_t checksum = 0;
    for (int32_t first = 0; first < side * side; first += INK_TILES_AT_ONCE) {
        batch.count = INK_TILES_AT_ONCE;
        for (int32_t lane = 0; lane < INK_TILES_AT_ONCE; lane++) {
            batch.draws.q[lane] = first_q + first / side;
            batch.draws.r[lane] = first % side + lane;
        }
        ink_tiles_evaluate(&land, world->tiles.layers.list.items, &batch);
        checksum = ink_mix(checksum, batch.standing);
    }
    return checksum;
}
