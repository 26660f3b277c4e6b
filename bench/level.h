/* A level with a recorded match, which every row replays into worlds of its own. */
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include "bots/bots.h"

#include <inkfield/model.h>

enum { TEAM_COUNT = 4, MATCH_SHOTS = 200000 };

typedef struct bench_triangle {
    ink_vec3 corners[3];
} bench_triangle;

typedef struct bench_level {
    ink_model model;
    ink_box bounds;
    bench_triangle *triangles;
    uint32_t triangle_count;
    bot_shot *shots; /* never fewer than MATCH_SHOTS */
    uint32_t shot_count;
    double mean_radius;
} bench_level;

/* `path` is a model file or a built-in name. Zero radii leave the choice to the bots. */
void level_load(bench_level *level, const char *path, uint32_t shots, double min_radius,
                double max_radius);
void level_free(bench_level *level);

/* A world with a `cover` layer for each team, and no surfaces. */
ink_world *level_empty_world(void);
/* The same from a description, with a style that every team grows. Either may be NULL. */
ink_world *level_styled_world(const ink_world_desc *desc, const ink_style_desc *style);
void level_register(const bench_level *level, ink_world *world);

/* Copies of the level stand side by side, and the first is the level itself. */
void level_register_copy(const bench_level *level, ink_world *world, uint32_t copy);
ink_hit level_hit_on_copy(const bench_level *level, const ink_hit *hit, uint32_t copy);

/* The level, in a world in which every team can grow so many blades a square metre. `desc` may be
 * NULL. */
ink_world *level_meadow_world(const bench_level *level, const ink_world_desc *desc, float density);
void level_grow_grass(ink_world *world, bool growing);

/* An empty world with the level. The shots' surface handles are good in any such world. */
ink_world *level_world(const bench_level *level);

/* With its default resolution and slots, over the whole level. */
void level_enable_cell_strip(const bench_level *level, ink_world *world);

/* Paints `count` shots from the `first`, with these INK_HIT_ flags. */
void level_paint(const bench_level *level, ink_world *world, uint32_t first, uint32_t count,
                 uint32_t flags);

/* Updates to the end, and takes the events, as a host does once a frame. */
void level_settle(ink_world *world);
void level_take_events(ink_world *world);

ink_stats level_stats(const ink_world *world);

/* That any team owns, in square metres. */
double level_painted_area(const ink_world *world);

#endif
