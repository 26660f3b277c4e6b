/* Remembers which plants have just come or gone, so that they can be seen to grow in and to wilt.
 * It makes no OpenGL calls. */
#ifndef APP_RENDER_GARDEN_H
#define APP_RENDER_GARDEN_H

#include <stdbool.h>

#include <inkfield/event.h>

#define GARDEN_GROW_SECONDS 1.0F   /* no less than in plant.vert */
#define GARDEN_WILT_SECONDS 0.35F  /* as in plant.vert */
#define GARDEN_LONG_AGO (-1000.0F) /* a planting time at which all is fully grown */

/* Plants past these limits appear and vanish at once. */
enum { GARDEN_MAX_SPROUTS = 1 << 17, GARDEN_MAX_WILTING = 1 << 14 };

typedef struct garden_sprout {
    ink_instance_id id;
    float planted;
} garden_sprout;

typedef struct garden_wilting {
    ink_instance instance;
    float planted;
    float removed;
} garden_wilting;

/* Start from zero. */
typedef struct render_garden {
    garden_sprout *sprouts;  /* by id, once settled */
    garden_wilting *wilting; /* by variety, once settled */
    uint32_t sprout_count;
    uint32_t wilting_count;
    bool unsettled;
} render_garden;

/* Notes the event, if it adds or removes an instance. */
void garden_hear(render_garden *garden, const ink_event *event, float now);

/* Forgets the plants that have grown up or shrunk away. Call it before reading the garden. */
void garden_settle(render_garden *garden, float now);

/* GARDEN_LONG_AGO, unless it is still growing. */
float garden_planted(const render_garden *garden, const ink_instance_id *id);

void garden_free(render_garden *garden);

#endif
