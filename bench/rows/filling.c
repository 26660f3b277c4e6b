/* The memory that filling a square kilometre of hills takes. */
#include "rows.h"

#include "race.h"
#include "require.h"

#include <math.h>

enum { SIDE = 1000, SPACING = 2, SAMPLES = SIDE / SPACING + 1 };

/* Slopes reach about 35 degrees. */
static float height_at(double x, double z) {
    return (float)(20 * sin(x / 61) * cos(z / 47) + 3 * sin(x / 13 + z / 17));
}

static void add_hills(ink_world *world) {
    float *samples = require_array((size_t)SAMPLES * SAMPLES, sizeof *samples);
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            samples[row * SAMPLES + column] = height_at(column * SPACING, row * SPACING);
        }
    }
    const ink_heightfield hills = {sizeof hills, INK_FLOAT32, samples, SAMPLES,
                                   SAMPLES,      SPACING,     1};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &hills;
    ink_error error;
    require_ok(ink_surface_add(world, &desc, NULL, &error), &error);
    level_settle(world);
    free(samples);
}

void measure_filling(const bench_run *run) {
    ink_world *world = level_empty_world();
    add_hills(world);
    const uint64_t bare = level_stats(world).bytes;
    const double start = race_thread_seconds();
    ink_error error;
    require_ok(ink_fill(world, NULL, 0, INK_NONE, &error), &error);
    level_settle(world);
    const double seconds = race_thread_seconds() - start;
    require(level_painted_area(world) >= SIDE * SIDE, "the fill left ground bare");
    const ink_stats filled = level_stats(world);
    report_row(run->report, run->rows[0], (double)(filled.bytes - bare) / (SIDE * SIDE),
               "%.2f M cells, filled and scored in %.1f s", (double)filled.cells / 1e6, seconds);
    ink_world_destroy(world);
}
