/* Leak and missing: single shots on a bare level, fitted and as plain spheres, judged at the same
 * points by the oracle. */
#include "rows.h"

#include "bots/dice.h"
#include "oracle.h"
#include "require.h"

/* The core paints the first two. Unfitted, it still spares the back of what was hit; a plain
 * sphere is all that lies within the radius. */
enum { FITTED, UNFITTED, PLAIN_SPHERE, WAYS, PAINTED_WAYS = PLAIN_SPHERE };
enum { LEAK, MISSING, FAULTS };
enum {
    SINGLE_SHOTS = 5000,
    LARGE_SHOTS = 500,
    SHOT_STRIDE = 37 /* odd and longer than a round, so that all bots and many bursts take part */
};

static const double LARGE_RADII[] = {3, 6, 12};
static const double BEYOND_RADIUS = 0.25; /* metres searched for paint outside the sphere */
static const double RIM = 0.025;          /* metres */

/* Square metres. */
typedef struct tally {
    double in_sight;
    double faults[WAYS][FAULTS];
    double missing_at_rim; /* these two are parts of the fitted faults */
    double leak_facing_away;
} tally;

typedef struct judged_shot {
    ink_hit hit;
    double fault; /* the one being ranked */
    tally areas;
} judged_shot;

typedef struct court {
    bench_oracle *oracle;
    ink_world *world;
    bot_dice dice;
    ink_point *points; /* those of one shot; the oracle's cloud has their indices */
    int32_t *owners[PAINTED_WAYS];
} court;

static court court_open(const bench_level *level) {
    court made = {.oracle = oracle_create(level), .world = level_world(level)};
    const uint32_t most = made.oracle->cloud.count;
    made.points = require_array(most, sizeof *made.points);
    for (int way = 0; way < PAINTED_WAYS; way++) {
        made.owners[way] = require_array(most, sizeof *made.owners[way]);
    }
    return made;
}

static void court_close(court *self) {
    oracle_destroy(self->oracle);
    ink_world_destroy(self->world);
    free(self->points);
    for (int way = 0; way < PAINTED_WAYS; way++) {
        free(self->owners[way]);
    }
}

/* Keeps a share of the points near a hit. */
static uint32_t gather_points(court *self, const ink_hit *hit, double share) {
    bench_cloud *cloud = &self->oracle->cloud;
    const uint32_t found = cloud_find(cloud, hit->position, hit->radius + BEYOND_RADIUS);
    uint32_t count = 0;
    for (uint32_t index = 0; index < found; index++) {
        if (dice_chance(&self->dice, share)) {
            cloud->found[count] = cloud->found[index];
            self->points[count++] = cloud->points[cloud->found[index]];
        }
    }
    return count;
}

static void paint_alone(court *self, ink_hit hit, int way, uint32_t count) {
    ink_error error;
    hit.flags = INK_HIT_NO_AREA | (way == UNFITTED ? INK_HIT_NO_FIT : 0);
    require_ok(ink_paint(self->world, &hit, NULL, 0, &error), &error);
    require_ok(ink_sample_batch(self->world, self->points, count, 0, INK_ALL_LAYERS, NULL,
                                self->owners[way], &error),
               &error);
    require_ok(ink_clear(self->world, NULL, &error), &error);
    level_settle(self->world);
}

static void judge_point(court *self, const ink_hit *hit, ink_vec3 source, uint32_t index,
                        double area, tally *areas) {
    const uint32_t point = self->oracle->cloud.found[index];
    const ink_point *place = &self->points[index];
    const double inset = hit->radius - vec3_distance(hit->position, place->position);
    const bool painted[WAYS] = {self->owners[FITTED][index] == hit->layer,
                                self->owners[UNFITTED][index] == hit->layer, inset >= 0};
    if (!painted[FITTED] && !painted[UNFITTED] && !painted[PLAIN_SPHERE]) {
        return;
    }
    const bool in_sight = oracle_in_sight(self->oracle, source, point);
    const bool required = in_sight && inset >= 0;
    const bool forbidden = !in_sight && oracle_player_sees(self->oracle, point) &&
                           !oracle_reaches(self->oracle, source, hit->radius, point);
    for (int way = 0; way < WAYS; way++) {
        areas->faults[way][LEAK] += area * (forbidden && painted[way]);
        areas->faults[way][MISSING] += area * (required && !painted[way]);
    }
    const bool away = vec3_dot(place->normal, vec3_between(place->position, source)) <= 0;
    areas->in_sight += area * required;
    areas->missing_at_rim += area * (required && !painted[FITTED] && inset < RIM);
    areas->leak_facing_away += area * (forbidden && painted[FITTED] && away);
}

static tally judge_shot(court *self, const ink_hit *hit, double share) {
    const uint32_t count = gather_points(self, hit, share);
    paint_alone(self, *hit, FITTED, count);
    paint_alone(self, *hit, UNFITTED, count);
    const ink_vec3 source = oracle_source(self->oracle, hit);
    tally areas = {0};
    for (uint32_t index = 0; index < count; index++) {
        judge_point(self, hit, source, index, self->oracle->cloud.point_area / share, &areas);
    }
    return areas;
}

static void add_tally(tally *sum, const tally *areas) {
    sum->in_sight += areas->in_sight;
    sum->missing_at_rim += areas->missing_at_rim;
    sum->leak_facing_away += areas->leak_facing_away;
    for (int way = 0; way < WAYS; way++) {
        sum->faults[way][LEAK] += areas->faults[way][LEAK];
        sum->faults[way][MISSING] += areas->faults[way][MISSING];
    }
}

static int worse_first(const void *left, const void *right) {
    const double a = ((const judged_shot *)left)->fault;
    const double b = ((const judged_shot *)right)->fault;
    return (a < b) - (a > b);
}

/* Prints them as console commands. */
static void list_worst(judged_shot *shots, uint32_t count, int fault, uint32_t listed) {
    for (uint32_t index = 0; index < count; index++) {
        shots[index].fault = shots[index].areas.faults[FITTED][fault];
    }
    qsort(shots, count, sizeof *shots, worse_first);
    for (uint32_t index = 0; index < listed && index < count && shots[index].fault > 0; index++) {
        const ink_hit *hit = &shots[index].hit;
        report_note("paint red %.4f,%.4f,%.4f %.4f,%.4f,%.4f %.4f # %.2f m2, with %.2f in sight",
                    hit->position.x, hit->position.y, hit->position.z, hit->normal.x, hit->normal.y,
                    hit->normal.z, hit->radius, shots[index].fault, shots[index].areas.in_sight);
    }
}

/* Reports two rows. A radius of 0 keeps each shot's own. */
static void judge_shots(court *self, const bench_run *run, const char *const *rows, uint32_t most,
                        double radius) {
    const uint32_t count = run->shots < most ? run->shots : most;
    const double scale = radius > 0 ? 2 * run->level->mean_radius / radius : 1;
    judged_shot *shots = require_array(count, sizeof *shots);
    tally sum = {0};
    for (uint32_t index = 0; index < count; index++) {
        judged_shot *shot = &shots[index];
        shot->hit = run->level->shots[(size_t)index * SHOT_STRIDE].hit;
        shot->hit.radius = radius > 0 ? radius : shot->hit.radius;
        shot->areas = judge_shot(self, &shot->hit, fmin(1, scale * scale));
        add_tally(&sum, &shot->areas);
    }
    const double percent = 100 / sum.in_sight;
    report_row(run->report, rows[LEAK], percent * sum.faults[FITTED][LEAK],
               "%% (%.3f faces away from the source); unfitted %.2f; plain spheres %.2f",
               percent * sum.leak_facing_away, percent * sum.faults[UNFITTED][LEAK],
               percent * sum.faults[PLAIN_SPHERE][LEAK]);
    list_worst(shots, count, LEAK, run->worst);
    report_row(run->report, rows[MISSING], percent * sum.faults[FITTED][MISSING],
               "%% (%.3f in the outer 2.5 cm); unfitted %.2f; %u shots",
               percent * sum.missing_at_rim, percent * sum.faults[UNFITTED][MISSING], count);
    list_worst(shots, count, MISSING, run->worst);
    free(shots);
}

void measure_fitting(const bench_run *run) {
    court self = court_open(run->level);
    judge_shots(&self, run, run->rows, SINGLE_SHOTS, 0);
    court_close(&self);
}

void measure_large_fitting(const bench_run *run) {
    court self = court_open(run->level);
    for (size_t index = 0; index < sizeof LARGE_RADII / sizeof *LARGE_RADII; index++) {
        judge_shots(&self, run, run->rows + FAULTS * index, LARGE_SHOTS, LARGE_RADII[index]);
    }
    court_close(&self);
}
