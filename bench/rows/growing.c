/* How costs grow: with a hit's radius, with the shots so far, and with the level. */
#include "rows.h"

#include "race.h"
#include "require.h"
#include "stages.h"

enum { LESSER, GREATER, CONTESTANTS };
enum { GROWTH = 10, ROUNDS = 21, MOST_FIRST_SHOTS = 20000 };

static void paint_hit(ink_world *world, const ink_hit *hit, ink_hit_result *result) {
    ink_error error;
    require_ok(ink_paint(world, hit, result, sizeof *result, &error), &error);
}

typedef struct barrage {
    const bench_level *level;
    ink_world *world;
    double radius;
    uint32_t hits_a_round;
    double area; /* these two over all rounds */
    double seconds;
} barrage;

/* A shot of the match, at another radius. Each pass is by another team. */
static ink_hit barrage_hit(const barrage *self, uint32_t index, uint32_t pass) {
    ink_hit hit =
        self->level->shots[index * (self->level->shot_count / ROUNDS / self->hits_a_round)].hit;
    hit.radius = self->radius;
    hit.layer = (int32_t)((index + pass) % TEAM_COUNT);
    return hit;
}

/* What each hit paints on a bare level. */
static void find_area(barrage *self) {
    for (uint32_t index = 0; index < ROUNDS * self->hits_a_round; index++) {
        const ink_hit hit = barrage_hit(self, index, 0);
        ink_hit_result result;
        paint_hit(self->world, &hit, &result);
        self->area += result.gained[hit.layer];
        ink_error error;
        require_ok(ink_world_reset(self->world, &error), &error);
        level_settle(self->world);
    }
}

static void fire_round(barrage *self, uint32_t round, uint32_t pass) {
    const double start = race_thread_seconds();
    for (uint32_t index = 0; index < self->hits_a_round; index++) {
        const ink_hit hit = barrage_hit(self, round * self->hits_a_round + index, pass);
        paint_hit(self->world, &hit, NULL);
        level_settle(self->world);
    }
    self->seconds += race_thread_seconds() - start;
}

void measure_large_hits(const bench_run *run) {
    const uint32_t small_hits = run->shots < ROUNDS * 200 ? 1 + run->shots / ROUNDS : 200;
    barrage both[CONTESTANTS] = {{run->level, level_world(run->level), 1, small_hits, 0, 0},
                                 {run->level, level_world(run->level), 32, 1, 0, 0}};
    find_area(&both[LESSER]);
    find_area(&both[GREATER]);
    for (uint32_t pass = 0; pass <= TEAM_COUNT; pass++) {
        both[LESSER].seconds = both[GREATER].seconds = 0;
        for (uint32_t round = 0; round < ROUNDS; round++) {
            fire_round(&both[LESSER], round, pass);
            fire_round(&both[GREATER], round, pass);
        }
    }
    const double small = both[LESSER].seconds / both[LESSER].area;
    const double large = both[GREATER].seconds / both[GREATER].area;
    report_row(run->report, run->rows[0], large / small,
               "%.2f us a m2 at 32 m, or %.1f ms a hit; %.2f us a m2 at 1 m", 1e6 * large,
               1e3 * both[GREATER].seconds / ROUNDS, 1e6 * small);
    ink_world_destroy(both[LESSER].world);
    ink_world_destroy(both[GREATER].world);
}

/* Applies a stretch of shots in rounds. Each bot keeps to one copy of the level. */
typedef struct sequel {
    const bench_level *level;
    ink_world *world;
    uint32_t copies;
    uint32_t first, shots_a_round;
    splat_batch *splats;
} sequel;

static void fit_round(void *context, uint32_t round) {
    const sequel *self = context;
    bot_shot *shots = require_array(self->shots_a_round, sizeof *shots);
    for (uint32_t index = 0; index < self->shots_a_round; index++) {
        shots[index] = self->level->shots[self->first + round * self->shots_a_round + index];
        shots[index].hit = level_hit_on_copy(self->level, &shots[index].hit,
                                             (uint32_t)shots[index].bot % self->copies);
    }
    level_settle(self->world);
    splat_batch_fit(self->splats, self->world, shots);
    free(shots);
}

static void apply_round(void *context, uint32_t round) {
    (void)round;
    splat_batch_apply(((sequel *)context)->splats, ((sequel *)context)->world);
}

static void race_sequels(sequel both[CONTESTANTS], uint32_t first, uint32_t shots,
                         double microseconds[CONTESTANTS]) {
    const uint32_t shots_a_round = shots > ROUNDS ? shots / ROUNDS : 1;
    contestant all[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        both[index].first = first;
        both[index].shots_a_round = shots_a_round;
        both[index].splats = splat_batch_create(shots_a_round);
        all[index] = (contestant){apply_round, fit_round, &both[index], false, 0};
    }
    race(all, CONTESTANTS, ROUNDS);
    for (int index = 0; index < CONTESTANTS; index++) {
        microseconds[index] = 1e6 * all[index].seconds / shots_a_round;
        splat_batch_destroy(both[index].splats);
    }
}

void measure_more_shots(const bench_run *run) {
    const uint32_t timed = run->shots / 50;
    const uint32_t many = run->shots - timed;
    sequel both[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        both[index] = (sequel){.level = run->level, .world = level_world(run->level), .copies = 1};
        level_paint(run->level, both[index].world, 0, index == GREATER ? many : many / GROWTH,
                    INK_HIT_NO_AREA);
    }
    /* The second race repeats the first shots, for which both worlds have every cell. */
    for (int row = 0; row < 2; row++) {
        double each[CONTESTANTS];
        race_sequels(both, row == 0 ? many : 0, timed, each);
        report_row(run->report, run->rows[row], each[GREATER] / each[LESSER],
                   "%.2f us a splat after %u shots, %.2f us after %u", each[GREATER], many,
                   each[LESSER], many / GROWTH);
    }
    ink_world_destroy(both[LESSER].world);
    ink_world_destroy(both[GREATER].world);
}

/* Returns its bytes a painted square metre. */
static double paint_copies(sequel *self, uint32_t shots) {
    self->world = level_empty_world();
    for (uint32_t copy = 0; copy < self->copies; copy++) {
        level_register_copy(self->level, self->world, copy);
    }
    level_settle(self->world);
    for (uint32_t index = 0; index < shots * self->copies; index++) {
        const ink_hit hit = level_hit_on_copy(
            self->level, &self->level->shots[index / self->copies].hit, index % self->copies);
        paint_hit(self->world, &hit, NULL);
    }
    level_settle(self->world);
    return (double)level_stats(self->world).canvas_bytes / level_painted_area(self->world);
}

void measure_more_area(const bench_run *run) {
    const uint32_t shots = run->shots < MOST_FIRST_SHOTS ? run->shots : MOST_FIRST_SHOTS;
    sequel both[CONTESTANTS] = {{.level = run->level, .copies = 1},
                                {.level = run->level, .copies = GROWTH}};
    const double bytes[CONTESTANTS] = {paint_copies(&both[LESSER], shots),
                                       paint_copies(&both[GREATER], shots)};
    double each[CONTESTANTS];
    /* Repainting gives both the same work: further shots would meet new cells in every copy. */
    race_sequels(both, 0, shots, each);
    const double in_time = each[GREATER] / each[LESSER];
    const double in_bytes = bytes[GREATER] / bytes[LESSER];
    report_row(run->report, run->rows[0], in_time > in_bytes ? in_time : in_bytes,
               "%.2f over %.2f us a splat; %.0f over %.0f bytes a m2", each[GREATER], each[LESSER],
               bytes[GREATER], bytes[LESSER]);
    ink_world_destroy(both[LESSER].world);
    ink_world_destroy(both[GREATER].world);
}
