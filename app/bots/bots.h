/* Seeded bots that walk any loaded level, open or closed, and shoot at it in clusters. They know
 * the level only through ray casts, in a world of metres with +Y up. Equal levels and settings
 * give equal shots on every platform. */
#ifndef APP_BOTS_BOTS_H
#define APP_BOTS_BOTS_H

#include <inkfield/inkfield.h>

#include <stdbool.h>

enum { BOT_COUNT = 16 };

typedef struct bot_match bot_match;

/* Zero-initialise it, then set at least the bounds. */
typedef struct bot_settings {
    ink_box bounds; /* of all that is loaded, or of the part that bots should keep to */
    uint64_t seed;
    /* Both zero for 0.3 to 1.5 m, or 0.15 to 0.6 m in a level no larger than a home. */
    double min_radius;
    double max_radius;
} bot_settings;

typedef struct bot_pose {
    ink_vec3 feet;
    ink_vec3 heading; /* level, and of unit length */
    double height;    /* of the body: 1.8 m, or less in a miniature level */
    int32_t layer;
    bool grounded; /* false while it hovers, in front of a face that no floor overlooks */
} bot_pose;

typedef struct bot_shot {
    ink_hit hit; /* ready for ink_paint; its position is the target, and its instigator the bot */
    ink_vec3 muzzle;
    int32_t bot;
} bot_shot;

/* Surveys the level and spawns the bots. It fails if the world has no layers, or no surface within
 * the bounds. The world must outlive the match. Make a new match when surfaces or layers change. */
ink_status bot_match_create(const ink_world *world, const bot_settings *settings, bot_match **match,
                            ink_error *error);
void bot_match_destroy(bot_match *match);

/* Plays on until the next shot that meets a surface, and does not paint it. */
ink_status bot_match_next(bot_match *match, bot_shot *shot, ink_error *error);

/* Plays and paints `shots` shots. Adds to `accepted` those that no filter refused. Calls for
 * 10 and then 20 shots paint the same as one for 30, so a caller can report progress between. */
ink_status bot_match_paint(bot_match *match, ink_world *world, uint64_t shots, uint64_t *accepted,
                           ink_error *error);

/* Plays for this long, a quarter of a second at most, and returns how many shots it wrote. They
 * are not painted. All bots together fire 64 a second. */
uint32_t bot_match_step(bot_match *match, double seconds, bot_shot *shots, uint32_t capacity);

/* Moves smoothly from one step to the next, except when the bot respawns. */
bot_pose bot_match_pose(const bot_match *match, int32_t index);

/* Finds a roomy place inside the level where a player can stand, facing the longest view. Each
 * seed gives another. It fails if there is no surface within the bounds. */
ink_status bot_find_spawn(const ink_world *world, const ink_box *bounds, uint64_t seed,
                          bot_pose *pose, ink_error *error);

#endif
