/* Growing a whole level from its paint: against three.js's sampler, and on two threads. */
#include "rows.h"

#include "peers/three.h"
#include "race.h"
#include "require.h"

#include <pthreadpool.h>

enum { ONE_THREAD, TWO_THREADS, CONTESTANTS };
enum { ROUNDS = 7, MOST_SHOTS = 20000, CELLS_A_FRAME = 1024, EVENTS_A_POLL = 256 };

static const float DENSITY = 100;

typedef struct garden {
    ink_world *world;
    pthreadpool_t pool;
} garden;

typedef struct parallel_job {
    ink_job_function function;
    void *context;
} parallel_job;

static void run_job(void *context, size_t index) {
    const parallel_job *job = context;
    job->function(job->context, (uint32_t)index);
}

static void parallel_for(void *user, ink_job_function job, void *context, uint32_t count) {
    pthreadpool_parallelize_1d(user, run_job, &(parallel_job){job, context}, count, 0);
}

/* Every team grows grass, but only at the highest quality. */
static ink_world *make_world(const bench_level *level, pthreadpool_t pool) {
    ink_tier_mesh grass;
    ink_tier_mesh_init(&grass, sizeof grass);
    grass.mesh = "grass";
    ink_tier_desc tier;
    ink_tier_desc_init(&tier, sizeof tier);
    tier.density = DENSITY;
    tier.quality = INK_QUALITY_CINEMATIC;
    tier.meshes = &grass;
    tier.mesh_count = 1;
    ink_style_desc style;
    ink_style_desc_init(&style, sizeof style);
    style.name = "meadow";
    style.tiers = &tier;
    style.tier_count = 1;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.parallel_for = parallel_for;
    desc.parallel_user = pool;
    ink_world *world = level_styled_world(&desc, &style);
    level_register(level, world);
    return world;
}

/* A frame at a time, with the events that a host would take. */
static void catch_up(ink_world *world) {
    ink_error error;
    for (int32_t caught_up = 0; !caught_up;) {
        require_ok(ink_world_update(world, CELLS_A_FRAME, &caught_up, &error), &error);
    }
}

static void set_quality(ink_world *world, int32_t quality) {
    ink_error error;
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.quality = quality;
    require_ok(ink_settings_set(world, &settings, &error), &error);
}

static void uproot(void *context, uint32_t round) {
    (void)round;
    const garden *self = context;
    set_quality(self->world, INK_QUALITY_LOW);
    catch_up(self->world);
    level_settle(self->world);
}

static void grow(void *context, uint32_t round) {
    (void)round;
    const garden *self = context;
    set_quality(self->world, INK_QUALITY_CINEMATIC);
    catch_up(self->world);
}

void measure_scattering(const bench_run *run) {
    garden gardens[CONTESTANTS];
    contestant all[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        gardens[index].pool = pthreadpool_create(index + 1);
        require(gardens[index].pool != NULL, "cannot start threads");
        gardens[index].world = make_world(run->level, gardens[index].pool);
        level_paint(run->level, gardens[index].world, 0,
                    run->shots < MOST_SHOTS ? run->shots : MOST_SHOTS, INK_HIT_NO_AREA);
        all[index] = (contestant){
            .run = grow, .prepare = uproot, .context = &gardens[index], .by_wall_clock = true};
    }
    race(all, CONTESTANTS, ROUNDS);
    ink_stats stats;
    ink_world_stats(gardens->world, &stats, sizeof stats);
    const double rate = (double)stats.instances / all[ONE_THREAD].seconds;
    const double peer_rate = three_samples_a_second(run->level);
    report_row(run->report, run->rows[0], rate / peer_rate, "%.1f M a second, and three.js %.1f M",
               rate / 1e6, peer_rate / 1e6);
    report_row(run->report, run->rows[1], all[ONE_THREAD].seconds / all[TWO_THREADS].seconds,
               "%.0f ms and %.0f ms for %llu instances", 1e3 * all[ONE_THREAD].seconds,
               1e3 * all[TWO_THREADS].seconds, (unsigned long long)stats.instances);
    for (int index = 0; index < CONTESTANTS; index++) {
        ink_world_destroy(gardens[index].world);
        pthreadpool_destroy(gardens[index].pool);
    }
}
