/* What the player stands in, from a zone listener on each layer. */
#ifndef APP_VIEWER_FOOTING_H
#define APP_VIEWER_FOOTING_H

#include <inkfield/inkfield.h>

#define OWN_INK_PACE 1.5
#define RIVAL_INK_PACE 0.5

/* Start from zero. */
typedef struct game_footing {
    ink_listener listeners[INK_MAX_LAYERS];
    int32_t count;
    int32_t layer; /* that sets the pace, unless that is 1 */
    double pace;
} game_footing;

/* Moves the listeners to a body of this scale, and adds those of new layers. */
ink_status footing_move(game_footing *footing, ink_world *world, ink_vec3 feet, double scale,
                        ink_error *error);

/* Sets the pace from the last poll. Every `cover` layer but one's own is rival ink. */
void footing_read(game_footing *footing, const ink_world *world, int32_t own_layer);

void footing_leave(game_footing *footing, ink_world *world);

#endif
