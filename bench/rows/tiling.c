/* Tiles: working them out with and without vectors, and how even updates are after a teleport. */
#include "rows.h"

#include "race.h"
#include "require.h"
#include "stages.h"

enum { VECTOR, SCALAR, CONTESTANTS };
enum { LAYERS = 3, ROUNDS = 15, SIDE = 256, TELEPORTS = 40, BUDGET = 128, MOST_UPDATES = 1 << 14 };

/* On noise terrain, each with biome noise, jitter and a slope limit. */
static ink_world *make_wilds(int32_t simd) {
    static const char *const names[LAYERS] = {"trees", "bushes", "grass"};
    ink_tile_mesh meshes[LAYERS];
    ink_tile_layer_desc layers[LAYERS];
    for (int index = 0; index < LAYERS; index++) {
        ink_tile_layer_desc *layer = &layers[index];
        ink_tile_mesh_init(&meshes[index], sizeof *meshes);
        ink_tile_layer_desc_init(layer, sizeof *layer);
        layer->name = meshes[index].mesh = names[index];
        layer->meshes = &meshes[index];
        layer->mesh_count = 1;
        layer->tile_size = 2.0 / (1 << index);
        layer->range = 100;
        layer->ground = INK_GROUND_NOISE;
        layer->biome[0] = 0.3F;
        layer->max_slope = 25;
        layer->rotate = 1;
        layer->jitter[1] = 0.6F;
    }
    ink_error error;
    ink_world *world = level_empty_world();
    require_ok(ink_world_set_simd(world, simd, &error), &error);
    require_ok(ink_tile_layers_define(world, layers, LAYERS, NULL, &error), &error);
    return world;
}

typedef struct surveyor {
    ink_world *world;
    uint64_t checksum;
} surveyor;

static void evaluate(void *context, uint32_t round) {
    surveyor *self = context;
    self->checksum += tiles_evaluate_block(self->world, (int32_t)round * SIDE, SIDE);
}

static void measure_evaluating(const bench_run *run) {
    surveyor both[CONTESTANTS] = {{make_wilds(INK_SIMD_AUTO), 0}, {make_wilds(INK_SIMD_SCALAR), 0}};
    contestant all[CONTESTANTS] = {{.run = evaluate, .context = &both[VECTOR]},
                                   {.run = evaluate, .context = &both[SCALAR]}};
    race(all, CONTESTANTS, ROUNDS);
    require(both[VECTOR].checksum == both[SCALAR].checksum, "the vector and plain tiles differ");
    report_row(run->report, run->rows[0], all[SCALAR].seconds / all[VECTOR].seconds,
               "%.0f ns a tile; plain kernels %.0f ns", 1e9 * all[VECTOR].seconds / (SIDE * SIDE),
               1e9 * all[SCALAR].seconds / (SIDE * SIDE));
    ink_world_destroy(both[VECTOR].world);
    ink_world_destroy(both[SCALAR].world);
}

static void measure_spikes(const bench_run *run) {
    ink_world *world = make_wilds(INK_SIMD_AUTO);
    double *times = require_array(MOST_UPDATES, sizeof *times);
    double moves[TELEPORTS];
    size_t count = 0;
    ink_error error;
    for (int teleport = 0; teleport < TELEPORTS; teleport++) {
        double start = race_thread_seconds();
        require_ok(ink_viewer_set(world, 1, &(ink_vec3){5000.0 * teleport, 0, 0}, &error), &error);
        moves[teleport] = race_thread_seconds() - start;
        for (int32_t caught_up = 0; !caught_up && count < MOST_UPDATES; count++) {
            start = race_thread_seconds();
            require_ok(ink_world_update(world, BUDGET, &caught_up, &error), &error);
            times[count] = race_thread_seconds() - start;
            level_take_events(world);
        }
    }
    const double median = race_percentile(times, count, 0.5);
    report_row(run->report, run->rows[1], race_percentile(times, count, 0.99) / median,
               "%zu updates: median %.0f us, worst %.0f us; the move itself %.0f us", count,
               1e6 * median, 1e6 * race_percentile(times, count, 1),
               1e6 * race_percentile(moves, TELEPORTS, 0.5));
    free(times);
    ink_world_destroy(world);
}

void measure_tiling(const bench_run *run) {
    measure_evaluating(run);
    measure_spikes(run);
}
