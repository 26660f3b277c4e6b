/* All that a game pays for a hit: the call, its share of an update a frame, and its event. */
#include "rows.h"

#include "race.h"

enum { WITHOUT_AREA, WITH_AREA, CONTESTANTS };
enum { HITS_A_FRAME = 16, MOST_SHOTS = 40000 };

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
    }
}

void measure_whole_hits(const bench_run *run) {
    const uint32_t shots = race_shots_a_round(run->shots);
    game games[CONTESTANTS];
    contestant all[CONTESTANTS];
    for (int index = 0; index < CONTESTANTS; index++) {
        games[index] = (game){run->level, level_world(run->level), shots,
                              index == WITH_AREA ? 0 : INK_HIT_NO_AREA};
        all[index] = (contestant){.run = play_frames, .context = &games[index]};
    }
    race(all, CONTESTANTS, (run->shots < MOST_SHOTS ? run->shots : MOST_SHOTS) / shots);
    for (int index = 0; index < CONTESTANTS; index++) {
        report_row(run->report, run->rows[index], 1e6 * all[index].seconds / shots,
                   "%s, and an update every %d hits",
                   index == WITH_AREA ? "with the area gained and taken" : "with INK_HIT_NO_AREA",
                   HITS_A_FRAME);
        ink_world_destroy(games[index].world);
    }
}
