/* Growing a whole level from its paint: against three.js's sampler, and on two threads. */
#include "rows.h"

#include "peers/three.h"
#include "race.h"
#include "require.h"

#include <pthreadpool.h>

enum { MOST_THREADS = 2 };
enum { ROUNDS = 7, MOST_SHOTS = 20000, CELLS_A_FRAME = 1024 };

static const float DENSITY = 100;

typedef struct garden {
    ink_world *world;
    pthreadpool_t pool;
    uint64_t candidates; /* of the last round */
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

/* A frame at a time. Events are raised, and left for the world to drop. */
static void catch_up(garden *self) {
    ink_error error;
    ink_stats before;
    ink_stats after;
    ink_world_stats(self->world, &before, sizeof before);
    for (int32_t caught_up = 0; !caught_up;) {
        require_ok(ink_world_update(self->world, CELLS_A_FRAME, &caught_up, &error), &error);
    }
    ink_world_stats(self->world, &after, sizeof after);
    self->candidates = after.candidates - before.candidates;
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
    garden *self = context;
    set_quality(self->world, INK_QUALITY_LOW);
    catch_up(self);
    level_settle(self->world);
}

static void grow(void *context, uint32_t round) {
    (void)round;
    garden *self = context;
    set_quality(self->world, INK_QUALITY_CINEMATIC);
    catch_up(self);
}

static void rebuild(void *context, uint32_t round) {
    (void)round;
    garden *self = context;
    ink_error error;
    require_ok(ink_scatter_rebuild(self->world, &error), &error);
    catch_up(self);
}

static void report_rows(const bench_run *run, const char *const *rows, const contestant *all,
                        double peer_rate) {
    const garden *alone = all[0].context;
    const double rate = (double)alone->candidates / all[0].seconds;
    const uint64_t instances = ink_instances_get(alone->world, NULL, 0, sizeof(ink_instance));
    report_row(run->report, rows[0], rate / peer_rate,
               "%.1f M a second, of which %.1f M grow; three.js %.1f M", rate / 1e6,
               (double)instances / all[0].seconds / 1e6, peer_rate / 1e6);
    report_row(run->report, rows[1], all[0].seconds / all[1].seconds,
               "%.0f ms and %.0f ms for %llu instances", 1e3 * all[0].seconds, 1e3 * all[1].seconds,
               (unsigned long long)instances);
}

void measure_scattering(const bench_run *run) {
    garden gardens[MOST_THREADS];
    contestant growing[MOST_THREADS];
    contestant rebuilding[MOST_THREADS];
    for (int index = 0; index < MOST_THREADS; index++) {
        garden *own = &gardens[index];
        own->pool = pthreadpool_create(index + 1);
        require(own->pool != NULL, "cannot start threads");
        own->world = make_world(run->level, own->pool);
        level_paint(run->level, own->world, 0, run->shots < MOST_SHOTS ? run->shots : MOST_SHOTS,
                    INK_HIT_NO_AREA);
        growing[index] = (contestant){grow, uproot, own, true, 0};
        rebuilding[index] = (contestant){rebuild, NULL, own, true, 0};
    }
    race(growing, MOST_THREADS, ROUNDS);
    race(rebuilding, MOST_THREADS, 2 * ROUNDS + 1);
    const double peer_rate = three_samples_a_second(run->level);
    report_rows(run, run->rows, rebuilding, peer_rate);
    report_rows(run, run->rows + 2, growing, peer_rate);
    for (int index = 0; index < MOST_THREADS; index++) {
        ink_world_destroy(gardens[index].world);
        pthreadpool_destroy(gardens[index].pool);
    }
}
