/* What a body can see, and where it can stand and go, as far as ray casts tell. */
#ifndef APP_BOTS_GROUND_H
#define APP_BOTS_GROUND_H

#include <inkfield/inkfield.h>

#include <stdbool.h>

/* Shares of the body's height. */
#define BODY_RADIUS 0.15
#define BODY_KNEE 0.28 /* the highest step that it climbs */
#define BODY_MUZZLE 0.75

#define GROUND_UP ((ink_vec3){0, 1, 0})
#define GROUND_DOWN ((ink_vec3){0, -1, 0})

typedef struct bot_ground {
    const ink_world *world;
    ink_box bounds;
    double extent; /* the longest side of the bounds */
    double body_height;
} bot_ground;

/* Where a body is, and the normal of what it stands on or hovers in front of. */
typedef struct bot_place {
    ink_vec3 feet;
    ink_vec3 normal;
    bool grounded;
} bot_place;

bot_ground ground_make(const ink_world *world, const ink_box *bounds);

/* The first face along a ray, front or back. Its surface is 0 if there is none. */
ink_contact ground_probe(const bot_ground *ground, ink_vec3 from, ink_vec3 direction, double reach);

bool ground_is_front(const ink_contact *contact);

/* Whether a contact is a floor that is level enough, with room for the body above it. */
bool ground_bears_body(const bot_ground *ground, const ink_contact *contact);

ink_vec3 ground_muzzle(const bot_ground *ground, const bot_place *place);

/* Moves one stride along a level heading. False, with no change, if the way is barred. */
bool ground_stride(const bot_ground *ground, bot_place *place, ink_vec3 heading);

#endif
