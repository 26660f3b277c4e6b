/* All that a game pays for a hit: the call, its share of an update a frame, and its event. */
#include "rows.h"

#include "pool.h"
#include "race.h"
#include "require.h"

enum { WITHOUT_AREA, WITH_AREA, WITH_ATLAS, CONTESTANTS };
enum { HITS_A_FRAME = 16, MOST_SHOTS = 40000, UPLOADS_AT_ONCE = 64 };

typedef struct game {
    const bench_level *level;
    ink_world *world;
    uint32_t shots_a_round;
    uint32_t flags;
} game;

static void play_frames(void *context, uint32_t round) {
    const game *self = context;
    for (uint32_t done = 0; done < self->shots_a_round; done += HITS_A_FRAME) {
        const uint32_t left = self->shots_a_round - done;
        level_paint(self->level, self->world, round * self->shots_a_round + done,
                    left < HITS_A_FRAME ? left : HITS_A_FRAME, self->flags);
        level_settle(self->world);
        ink_upload uploads[UPLOADS_AT_ONCE];
        while (ink_uploads_poll(self->world, uploads, UPLOADS_AT_ONCE, sizeof *uploads) > 0) {
        }
    }
}

void measure_whole_hits(const bench_run *run) {
    static const char *const remarks[CONTESTANTS] = {
        "with INK_HIT_NO_AREA", "with the area gained and taken", "with the atlas and its uploads"};
    const uint32_t shots = race_shots_a_round(run->shots);
    game games[CONTESTANTS];
    contestant all[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        games[index] = (game){run->level, level_world(run->level), shots,
                              index == WITH_AREA ? 0 : INK_HIT_NO_AREA};
        all[index] = (contestant){.run = play_frames, .context = &games[index]};
    }
    ink_atlas_desc atlas;
    ink_atlas_desc_init(&atlas, sizeof atlas);
    ink_error error;
    require_ok(ink_atlas_set(games[WITH_ATLAS].world, &atlas, &error), &error);
    race(all, CONTESTANTS, (run->shots < MOST_SHOTS ? run->shots : MOST_SHOTS) / shots);
    for (int index = 0; index < CONTESTANTS; index++) {
        report_row(run->report, run->rows[index], 1e6 * all[index].seconds / shots,
                   "%s, and an update every %d hits", remarks[index], HITS_A_FRAME);
        ink_world_destroy(games[index].world);
    }
}

static void play_batches(void *context, uint32_t round) {
    const game *self = context;
    for (uint32_t done = 0; done + HITS_A_FRAME <= self->shots_a_round; done += HITS_A_FRAME) {
        ink_hit hits[HITS_A_FRAME];
        for (uint32_t index = 0; index < HITS_A_FRAME; index++) {
            hits[index] = self->level->shots[round * self->shots_a_round + done + index].hit;
        }
        ink_error error;
        require_ok(ink_paint_batch(self->world, hits, HITS_A_FRAME, NULL, 0, NULL, &error), &error);
    }
}

static void settle_game(void *context, uint32_t round) {
    (void)round;
    level_settle(((game *)context)->world);
}

void measure_batches(const bench_run *run) {
    enum { MOST_THREADS = 2 };
    const uint32_t shots = race_shots_a_round(run->shots);
    ink_world_desc descs[MOST_THREADS];
    game games[MOST_THREADS];
    contestant all[MOST_THREADS];
    for (uint32_t index = 0; index < MOST_THREADS; index++) {
        descs[index] = pool_open(index + 1);
        descs[index].parallel_for = index > 0 ? descs[index].parallel_for : NULL;
        games[index] = (game){run->level, level_styled_world(&descs[index], NULL), shots, 0};
        level_register(run->level, games[index].world);
        all[index] = (contestant){play_batches, settle_game, &games[index], true, 0};
    }
    race(all, MOST_THREADS, run->shots / shots);
    require(ink_world_hash(games[0].world) == ink_world_hash(games[1].world),
            "threads gave different paint");
    report_row(run->report, run->rows[0], all[0].seconds / all[1].seconds,
               "%.1f and %.1f us a hit, in batches of %d", 1e6 * all[0].seconds / shots,
               1e6 * all[1].seconds / shots, HITS_A_FRAME);
    for (int index = 0; index < MOST_THREADS; index++) {
        ink_world_destroy(games[index].world);
        pool_close(&descs[index]);
    }
}
