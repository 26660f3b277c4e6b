/* Lays out clearings and paths, and keeps those near the player in the world as rooms. */
#include "wilds/parts.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define SITE_STRAY 40.0 /* metres from its square's centre */
#define PATH_STRAY 11.0
#define PATH_RADIUS 2.0
#define LEAST_CLEARING 15.0
#define MOST_CLEARING 20.0
#define PATH_CHANCE 0.8

enum { SITE_RINGS = 3 };
enum { DRAW_X, DRAW_Z, DRAW_RADIUS, DRAW_KIND, DRAW_PATHS, DRAW_KEYS = DRAW_PATHS + SITE_SHAPES };

static uint64_t site_hash(const scene_wilds *wilds, wilds_square site, uint32_t draw) {
    return XXH64(&site, sizeof site, (uint64_t)wilds->seed << 32 | draw);
}

/* From 0 to 1. */
static double site_random(const scene_wilds *wilds, wilds_square site, uint32_t draw) {
    return (double)(site_hash(wilds, site, draw) & UINT16_MAX) / UINT16_MAX;
}

/* On whole even metres, so that a ring of square tiles round it is symmetric. */
static ink_vec3 site_center(const scene_wilds *wilds, wilds_square site) {
    const double x = SITE_STRAY * (2 * site_random(wilds, site, DRAW_X) - 1);
    const double z = SITE_STRAY * (2 * site_random(wilds, site, DRAW_Z) - 1);
    return (ink_vec3){(site.column + 0.5) * SITE_SPACING + 2 * round(x / 2), 0,
                      (site.row + 0.5) * SITE_SPACING + 2 * round(z / 2)};
}

static void lay_path(const scene_wilds *wilds, wilds_square site, uint32_t axis,
                     site_shape strips[PATH_STRIPS]) {
    const ink_vec3 from = site_center(wilds, site);
    const ink_vec3 to =
        site_center(wilds, (wilds_square){site.column + (axis == 0), site.row + (axis == 1)});
    const ink_vec3 aside = {axis == 1, 0, axis == 0};
    ink_vec3 last = from;
    for (uint32_t bend = 1; bend <= PATH_STRIPS; bend++) {
        const double stray =
            2 * site_random(wilds, site, DRAW_PATHS + axis * PATH_STRIPS + bend) - 1;
        const ink_vec3 next = vec3_along(vec3_mix(from, to, (double)bend / PATH_STRIPS), aside,
                                         bend < PATH_STRIPS ? PATH_STRAY * stray : 0);
        strips[bend - 1] = (site_shape){{last, next}, PATH_RADIUS, SHAPE_PATH};
        last = next;
    }
}

uint32_t site_shapes(const scene_wilds *wilds, wilds_square site, site_shape shapes[SITE_SHAPES]) {
    const bool home = site.column == wilds->home.column && site.row == wilds->home.row;
    const ink_vec3 center = site_center(wilds, site);
    const double size = site_random(wilds, site, DRAW_RADIUS);
    shapes[0] =
        (site_shape){{center, center},
                     LEAST_CLEARING + size * (MOST_CLEARING - LEAST_CLEARING),
                     home || site_random(wilds, site, DRAW_KIND) < 0.5 ? SHAPE_RUIN : SHAPE_GLADE};
    lay_path(wilds, site, 1, shapes + 1);
    if (!home && site_random(wilds, site, DRAW_PATHS) > PATH_CHANCE) {
        return 1 + PATH_STRIPS;
    }
    lay_path(wilds, site, 0, shapes + 1 + PATH_STRIPS);
    return SITE_SHAPES;
}

static ink_status set_rooms(scene *stage, wilds_square site, bool present, ink_error *error) {
    static const char *const tags[] = {
        [SHAPE_PATH] = "Path", [SHAPE_GLADE] = "Clearing.Glade", [SHAPE_RUIN] = "Clearing.Ruin"};
    site_shape shapes[SITE_SHAPES];
    const uint32_t count = site_shapes(stage->wilds, site, shapes);
    ink_status status = INK_OK;
    for (uint32_t index = 0; status == INK_OK && index < count; index++) {
        const site_shape *shape = &shapes[index];
        const uint64_t key = site_hash(stage->wilds, site, DRAW_KEYS + index);
        ink_room_desc room;
        ink_room_desc_init(&room, sizeof room);
        room.type = shape->kind == SHAPE_PATH ? INK_ROOM_CORRIDOR : INK_ROOM_ROOM;
        room.outline = (ink_outline){shape->ends, shape->kind == SHAPE_PATH ? 2 : 1, shape->radius};
        room.tags = (ink_names){&tags[shape->kind], 1};
        if (present) {
            status = ink_room_set(stage->world, key, &room, error);
        } else {
            ink_room_remove(stage->world, key, NULL);
        }
    }
    return status;
}

/* Sets the sites round `center` that are not also round `except`, which may be NULL. */
static ink_status set_sites(scene *stage, wilds_square center, const wilds_square *except,
                            bool present, ink_error *error) {
    enum { SIDE = 2 * SITE_RINGS + 1 };
    ink_status status = INK_OK;
    for (int32_t index = 0; status == INK_OK && index < SIDE * SIDE; index++) {
        const wilds_square site = {center.column + index % SIDE - SITE_RINGS,
                                   center.row + index / SIDE - SITE_RINGS};
        if (except == NULL || abs(site.column - except->column) > SITE_RINGS ||
            abs(site.row - except->row) > SITE_RINGS) {
            status = set_rooms(stage, site, present, error);
        }
    }
    return status;
}

ink_status sites_stream(scene *stage, ink_error *error) {
    scene_wilds *wilds = stage->wilds;
    const wilds_square site = square_at(wilds->center, SITE_SPACING);
    if (wilds->has_rooms) {
        set_sites(stage, wilds->site, &site, false, NULL);
    }
    const ink_status status =
        set_sites(stage, site, wilds->has_rooms ? &wilds->site : NULL, true, error);
    wilds->site = site;
    wilds->has_rooms = status == INK_OK;
    return status;
}
