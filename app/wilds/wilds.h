/* The wilds are a landscape that streams round the player: clearings joined by paths, a map that
 * colours the ground, and, unless the scene has a level, endless noise terrain. What grows there is
 * the configuration's business. */
#ifndef APP_WILDS_WILDS_H
#define APP_WILDS_WILDS_H

#include "scene/scene.h"

#define WILDS_REACH 440.0 /* metres round the player within which all is there */
#define WILDS_LIMIT 1e7   /* metres from the origin, past which nothing streams */

/* The map wraps round. These numbers are also in level.frag. */
#define WILDS_TEXEL 2.0        /* metres */
#define WILDS_EDGE_METRES 16.0 /* from a distance of 0 to one of 255 */
enum { WILDS_MAP_SIDE = 512, WILDS_MAP_PATCHES = 16, WILDS_EDGE = 128 };

#define WILDS_PREFIX "wilds." /* of the names of the objects that stream */
enum { WILDS_NAME_BYTES = 64 };

/* The last three are distances to the nearest such outline: below WILDS_EDGE is inside. */
typedef struct wilds_texel {
    uint8_t biome;
    uint8_t path;
    uint8_t clearing;
    uint8_t ruin;
} wilds_texel;

/* A square of a lattice, seen from above. */
typedef struct wilds_square {
    int32_t column, row;
} wilds_square;

typedef struct wilds_plot {
    ink_vec3 center;
    double yaw; /* radians about +Y: at 0, the door faces +Z */
} wilds_plot;

typedef struct scene_wilds {
    bool endless;
    uint32_t seed;
    ink_vec3 start; /* on a path, looking along `heading` into a ruin */
    ink_vec3 heading;
    wilds_square home; /* that ruin's site */

    bool streamed;
    ink_vec3 center; /* where the player was when they last streamed */
    uint64_t config_revision;
    wilds_square site; /* round which the world has rooms, if `has_rooms` */
    bool has_rooms;

    wilds_texel map[WILDS_MAP_SIDE][WILDS_MAP_SIDE];
    wilds_square patches[WILDS_MAP_PATCHES][WILDS_MAP_PATCHES]; /* what each part of it shows */
    uint64_t map_revision;

    bool planning;   /* a building's ghost stands on the plot */
    bool had_ghosts; /* the setting, before that */
    wilds_plot plot;
} scene_wilds;

/* Lays the wilds over the scene's level, or over endless terrain if it has none, and paints a patch
 * of each of the first two layers near the start. */
ink_status wilds_begin(scene *stage, uint32_t seed, ink_error *error);

/* Moves the viewer "player", in any scene, and streams the wilds round it if there are any. */
ink_status wilds_follow(scene *stage, ink_vec3 player, ink_error *error);

/* Moves the point up or down onto the highest surface that is no building. False if there is none.
 */
bool wilds_find_ground(const scene *stage, ink_vec3 *point);

/* Whether they have streamed round about this point, so that they can be drawn from there. */
bool wilds_surround(const scene_wilds *wilds, ink_vec3 point);

/* Cuts off what was built or sculpted far behind in endless land. */
ink_box wilds_in_sight(const scene_wilds *wilds, ink_box bounds);

const wilds_texel *wilds_texel_at(const scene_wilds *wilds, double x, double z);

/* These two set the plot's height. They fail with INK_ERROR_ARGUMENT where
 * there is no ground. */

/* Shows a building's ghost, and as ghosts all that it would fell. NULL puts it away. */
ink_status wilds_plan(scene *stage, wilds_plot *plot, ink_error *error);

/* Adds an object and a ban of one name. It also refuses a plot that another cabin is on. */
ink_status wilds_build(scene *stage, wilds_plot *plot, ink_error *error);

/* "cabin.X.Z", in whole metres. */
void wilds_cabin_name(const wilds_plot *plot, char name[WILDS_NAME_BYTES]);

/* Sets the ban of every cabin that stands or waits, as a reset removes those. */
ink_status wilds_ban_yards(scene *stage, ink_error *error);

/* A world file holds no surfaces, so its cabins are listed beside it, in "PATH.cabins". With no
 * cabins, there is no list. */
ink_status wilds_save_cabins(const scene *stage, const char *path, ink_error *error);

/* As ink_file_load, but in the wilds the file's cabins also take the place of those that stand.
 * Before the wilds begin, they wait, and the report says so. */
ink_status wilds_load(scene *stage, const char *path, ink_read_report *report, ink_error *error);

#endif
