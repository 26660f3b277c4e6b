/* Asks the canvas, OpenVDB and the cell strip about the same random points after the match. */
#include "rows.h"

#include "bots/dice.h"
#include "cloud.h"
#include "peers/vdb.h"
#include "race.h"
#include "require.h"

#include <inkfield/view.h>

enum { OURS, VDB, STRIP, CONTESTANTS };
enum { QUERIES = 1 << 18, BATCH = 4096, ROUNDS = 21 };

typedef struct quiz {
    const bench_cloud *cloud;
    ink_world *world;
    vdb_canvas *vdb;
    uint32_t *painted; /* the cloud's points that have an owner */
    uint32_t painted_count;
    ink_point points[QUERIES];
    float values[BATCH * TEAM_COUNT];
    int32_t owners[CONTESTANTS][QUERIES];
} quiz;

/* The same for every contestant in a round. */
static void draw_points(void *context, uint32_t round) {
    quiz *self = context;
    bot_dice dice = {round};
    for (uint32_t index = 0; index < QUERIES; index++) {
        const uint32_t point = self->painted[dice_below(&dice, self->painted_count)];
        self->points[index] = self->cloud->points[point];
    }
}

static void ask_canvas(void *context, uint32_t round) {
    (void)round;
    quiz *self = context;
    for (uint32_t first = 0; first < QUERIES; first += BATCH) {
        ink_error error;
        require_ok(ink_sample_batch(self->world, &self->points[first], BATCH, 0, INK_ALL_LAYERS,
                                    self->values, &self->owners[OURS][first], &error),
                   &error);
    }
}

static void ask_vdb(void *context, uint32_t round) {
    (void)round;
    quiz *self = context;
    for (uint32_t first = 0; first < QUERIES; first += BATCH) {
        vdb_sample(self->vdb, &self->points[first], BATCH, self->values, &self->owners[VDB][first]);
    }
}

static void ask_strip(void *context, uint32_t round) {
    (void)round;
    quiz *self = context;
    for (uint32_t first = 0; first < QUERIES; first += BATCH) {
        ink_error error;
        require_ok(ink_cell_strip_sample(self->world, &self->points[first], BATCH, 0, self->values,
                                         &self->owners[STRIP][first], &error),
                   &error);
    }
}

static void play_match(quiz *self, const bench_run *run) {
    self->world = level_world(run->level);
    level_enable_cell_strip(run->level, self->world);
    level_paint(run->level, self->world, 0, run->shots, INK_HIT_NO_AREA);
    level_settle(self->world);
    self->vdb = vdb_create(self->cloud->points, self->cloud->count);
    for (uint32_t shot = 0; shot < run->shots; shot++) {
        const ink_hit *hit = &run->level->shots[shot].hit;
        vdb_paint(self->vdb, hit->position, hit->radius, hit->layer);
    }
    int32_t *owners = cloud_owners(self->cloud, self->world);
    self->painted = require_array(self->cloud->count, sizeof *self->painted);
    for (uint32_t point = 0; point < self->cloud->count; point++) {
        if (owners[point] != INK_NONE) {
            self->painted[self->painted_count++] = point;
        }
    }
    free(owners);
    require(self->painted_count > 0, "the match left no paint to ask about");
}

/* Shows that a peer did the job. It cannot be 100, as only the canvas is fitted. */
static double percent_agreeing(const quiz *self, int peer) {
    double same = 0;
    for (uint32_t index = 0; index < QUERIES; index++) {
        same += self->owners[peer][index] == self->owners[OURS][index];
    }
    return 100 * same / QUERIES;
}

void measure_queries(const bench_run *run) {
    bench_cloud cloud;
    cloud_make(&cloud, run->level);
    quiz *self = require_array(1, sizeof *self);
    self->cloud = &cloud;
    play_match(self, run);
    contestant all[CONTESTANTS] = {[OURS] = {ask_canvas, draw_points, self, false, 0},
                                   [VDB] = {ask_vdb, draw_points, self, false, 0},
                                   [STRIP] = {ask_strip, draw_points, self, false, 0}};
    race(all, CONTESTANTS, ROUNDS);
    const double nanoseconds = 1e9 / QUERIES;
    report_row(run->report, run->rows[0], all[VDB].seconds / all[OURS].seconds,
               "%.1f ns a point; OpenVDB %.1f ns", nanoseconds * all[OURS].seconds,
               nanoseconds * all[VDB].seconds);
    report_note("OpenVDB names the same owner at %.1f%%, and takes %.0f bytes a painted m2",
                percent_agreeing(self, VDB),
                (double)vdb_bytes(self->vdb) / (self->painted_count * cloud.point_area));
    report_row(run->report, run->rows[1], all[OURS].seconds / all[STRIP].seconds,
               "the cell strip %.1f ns, with the same owner at %.1f%%",
               nanoseconds * all[STRIP].seconds, percent_agreeing(self, STRIP));
    vdb_destroy(self->vdb);
    ink_world_destroy(self->world);
    free(self->painted);
    free(self);
    cloud_free(&cloud);
}
