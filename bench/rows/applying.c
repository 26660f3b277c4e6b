/* Plays the match in rounds. Each round is fitted once, then applied by every contestant to a
 * store of its own. */
#include "rows.h"

#include "cloud.h"
#include "peers/vdb.h"
#include "race.h"
#include "require.h"
#include "stages.h"

#include <string.h>

enum { FIT, VECTOR, VDB, SCALAR, MEMSET, CONTESTANTS };

/* Bricks to clear, and a copy of their paint to put back afterwards. */
typedef struct clearing {
    voxel_block *blocks;
    size_t count;
    uint8_t *copy;
    double all_blocks; /* these two over all rounds */
    double all_bytes;
} clearing;

typedef struct arena {
    const bench_level *level;
    uint32_t shots_a_round;
    splat_batch *splats;
    ink_world *vector_world;
    ink_world *scalar_world;
    ink_world *cleared_world;
    vdb_canvas *vdb;
    clearing bricks;
} arena;

static const bot_shot *shots_of(const arena *self, uint32_t round) {
    return &self->level->shots[(size_t)round * self->shots_a_round];
}

/* Empties the lists of changed cells, so that each round pays for marking them again. */
static void settle_worlds(void *context, uint32_t round) {
    (void)round;
    level_settle(((arena *)context)->vector_world);
    level_settle(((arena *)context)->scalar_world);
}

static void fit(void *context, uint32_t round) {
    const arena *self = context;
    splat_batch_fit(self->splats, self->cleared_world, shots_of(self, round));
}

static void apply_vector(void *context, uint32_t round) {
    (void)round;
    splat_batch_apply(((arena *)context)->splats, ((arena *)context)->vector_world);
}

static void apply_scalar(void *context, uint32_t round) {
    (void)round;
    splat_batch_apply(((arena *)context)->splats, ((arena *)context)->scalar_world);
}

static void apply_vdb(void *context, uint32_t round) {
    const arena *self = context;
    for (uint32_t index = 0; index < self->shots_a_round; index++) {
        const ink_hit *hit = &shots_of(self, round)[index].hit;
        vdb_paint(self->vdb, hit->position, hit->radius, hit->layer);
    }
}

static void save_bricks(clearing *bricks) {
    size_t bytes = 0;
    for (size_t index = 0; index < bricks->count; index++) {
        bytes += bricks->blocks[index].size;
    }
    bricks->all_blocks += (double)bricks->count;
    bricks->all_bytes += (double)bytes;
    bricks->copy = require_array(bytes, 1);
    uint8_t *copy = bricks->copy;
    for (size_t index = 0; index < bricks->count; index++) {
        memcpy(copy, bricks->blocks[index].voxels, bricks->blocks[index].size);
        copy += bricks->blocks[index].size;
    }
}

static void restore_bricks(clearing *bricks) {
    const uint8_t *copy = bricks->copy;
    for (size_t index = 0; index < bricks->count; index++) {
        memcpy(bricks->blocks[index].voxels, copy, bricks->blocks[index].size);
        copy += bricks->blocks[index].size;
    }
    free(bricks->blocks);
    free(bricks->copy);
}

static void find_bricks(void *context, uint32_t round) {
    (void)round;
    arena *self = context;
    restore_bricks(&self->bricks);
    splat_batch_apply(self->splats, self->cleared_world);
    self->bricks.blocks =
        splat_batch_bricks(self->splats, self->cleared_world, &self->bricks.count);
    save_bricks(&self->bricks);
}

static void clear_bricks(void *context, uint32_t round) {
    (void)round;
    const clearing *bricks = &((arena *)context)->bricks;
    for (size_t index = 0; index < bricks->count; index++) {
        memset(bricks->blocks[index].voxels, 0, bricks->blocks[index].size);
    }
}

static arena arena_open(const bench_run *run) {
    arena made = {.level = run->level, .shots_a_round = race_shots_a_round(run->shots)};
    made.splats = splat_batch_create(made.shots_a_round);
    made.vector_world = level_world(run->level);
    made.scalar_world = level_world(run->level);
    made.cleared_world = level_world(run->level);
    ink_error error;
    require_ok(ink_world_set_simd(made.scalar_world, INK_SIMD_SCALAR, &error), &error);
    bench_cloud cloud;
    cloud_make(&cloud, run->level);
    made.vdb = vdb_create(cloud.points, cloud.count);
    cloud_free(&cloud);
    return made;
}

static void arena_close(arena *self) {
    restore_bricks(&self->bricks);
    const uint64_t hash = ink_world_hash(self->vector_world);
    require(hash == ink_world_hash(self->scalar_world) &&
                hash == ink_world_hash(self->cleared_world),
            "the same splats gave different paint");
    splat_batch_destroy(self->splats);
    ink_world_destroy(self->vector_world);
    ink_world_destroy(self->scalar_world);
    ink_world_destroy(self->cleared_world);
    vdb_destroy(self->vdb);
}

void measure_applying(const bench_run *run) {
    arena self = arena_open(run);
    contestant all[CONTESTANTS] = {[FIT] = {fit, settle_worlds, &self, false, 0},
                                   [VECTOR] = {apply_vector, NULL, &self, false, 0},
                                   [VDB] = {apply_vdb, NULL, &self, false, 0},
                                   [SCALAR] = {apply_scalar, NULL, &self, false, 0},
                                   [MEMSET] = {clear_bricks, find_bricks, &self, false, 0}};
    const uint32_t rounds = run->shots / self.shots_a_round;
    race(all, CONTESTANTS, rounds);
    arena_close(&self);
    double each[CONTESTANTS]; /* microseconds a splat */
    for (int index = 0; index < CONTESTANTS; index++) {
        each[index] = 1e6 * all[index].seconds / self.shots_a_round;
    }
    const double splats = (double)rounds * self.shots_a_round;
    report_row(run->report, run->rows[0], each[VDB] / each[VECTOR],
               "%.2f us a splat; OpenVDB %.2f us", each[VECTOR], each[VDB]);
    report_row(run->report, run->rows[1], each[VECTOR] / each[MEMSET],
               "memset %.2f us, for %.1f bricks and %.0f bytes", each[MEMSET],
               self.bricks.all_blocks / splats, self.bricks.all_bytes / splats);
    report_row(run->report, run->rows[2], each[SCALAR] / each[VECTOR], "plain kernels %.2f us",
               each[SCALAR]);
    report_row(run->report, run->rows[3], each[FIT] / each[VECTOR], "fitting %.2f us", each[FIT]);
}
