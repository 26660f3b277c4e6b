/* What a hit costs among few and among many movables, all of which move every frame. */
#include "rows.h"

#include "race.h"
#include "require.h"

#include <math.h>

enum { FEW, MANY, CONTESTANTS };
enum { MOST_CRATES = 1000, ROUNDS = 400, HITS_A_FRAME = 16, WARM_FRAMES = 3000 };

/* Crates of 1 m circle and spin on a floor, 3 m apart however many there are. */
typedef struct yard {
    ink_world *world;
    uint32_t count, frames;
    ink_surface crates[MOST_CRATES];
    ink_transform places[MOST_CRATES];
    double moving_seconds;
} yard;

static ink_surface add_block(ink_world *world, double half_side, double bottom, uint32_t flags) {
    static const uint16_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    ink_vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        corners[corner] =
            (ink_vec3){corner & 1 ? half_side : -half_side, bottom + (corner >> 1 & 1),
                       corner & 4 ? half_side : -half_side};
    }
    const ink_mesh mesh = {sizeof mesh, INK_FLOAT64, corners, 0, 8, indices, INK_UINT16, 12};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.flags = flags;
    ink_surface surface = 0;
    ink_error error;
    require_ok(ink_surface_add(world, &desc, &surface, &error), &error);
    return surface;
}

static void move_all(void *context, uint32_t round) {
    (void)round;
    yard *self = context;
    const uint32_t side = (uint32_t)ceil(sqrt(self->count));
    self->frames++;
    for (uint32_t index = 0; index < self->count; index++) {
        const uint32_t row = index / side;
        const double angle = index + 0.05 * self->frames;
        const double cosine = cos(angle);
        const double sine = sin(angle);
        self->places[index] =
            (ink_transform){{{cosine, 0, sine, 3.0 * (index % side) + 0.7 * cosine},
                             {0, 1, 0, 0},
                             {-sine, 0, cosine, 3.0 * row + 0.7 * sine}}};
    }
    ink_error error;
    const double start = race_thread_seconds();
    require_ok(ink_surfaces_move(self->world, self->crates, self->places, self->count, &error),
               &error);
    self->moving_seconds += race_thread_seconds() - start;
}

/* Each is a ray at the next crate, from a bearing that turns by the golden angle. */
static void shoot(void *context, uint32_t round) {
    (void)round;
    const yard *self = context;
    ink_hit hits[HITS_A_FRAME];
    for (uint32_t index = 0; index < HITS_A_FRAME; index++) {
        const uint32_t number = self->frames * HITS_A_FRAME + index;
        const ink_transform *target = &self->places[number * 7 % self->count];
        const double bearing = 2.399963 * number;
        ink_hit *hit = &hits[index];
        ink_hit_init(hit, sizeof *hit);
        hit->kind = INK_HIT_RAY;
        hit->layer = (int32_t)(number / 3 % TEAM_COUNT);
        hit->radius = 0.4;
        hit->direction = (ink_vec3){cos(bearing), -1, sin(bearing)};
        hit->position = (ink_vec3){target->rows[0][3] - 5 * hit->direction.x, 5 + 0.6 * sin(number),
                                   target->rows[2][3] - 5 * hit->direction.z};
    }
    ink_error error;
    require_ok(ink_paint_batch(self->world, hits, HITS_A_FRAME, NULL, 0, NULL, &error), &error);
    level_settle(self->world);
}

static void play_frame(void *context, uint32_t round) {
    move_all(context, round);
    shoot(context, round);
}

void measure_moving(const bench_run *run) {
    yard *yards = require_array(CONTESTANTS, sizeof *yards);
    contestant all[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        yard *self = &yards[index];
        *self = (yard){.world = level_empty_world(), .count = index == FEW ? 10 : MOST_CRATES};
        add_block(self->world, 200, -1, 0);
        for (uint32_t crate = 0; crate < self->count; crate++) {
            self->crates[crate] = add_block(self->world, 0.5, 0, INK_SURFACE_MOVABLE);
        }
        /* So that in both yards most paint lands where some has before. */
        for (uint32_t frame = 0; frame < WARM_FRAMES; frame++) {
            play_frame(self, frame);
        }
        all[index] = (contestant){.run = play_frame, .context = self};
    }
    race(all, CONTESTANTS, ROUNDS);
    report_row(run->report, run->rows[0], all[MANY].seconds / all[FEW].seconds,
               "%.0f us a hit among 1,000, %.0f us among 10; a move takes %.0f ns",
               1e6 * all[MANY].seconds / HITS_A_FRAME, 1e6 * all[FEW].seconds / HITS_A_FRAME,
               1e9 * yards[MANY].moving_seconds / yards[MANY].frames / MOST_CRATES);
    ink_world_destroy(yards[FEW].world);
    ink_world_destroy(yards[MANY].world);
    free(yards);
}
