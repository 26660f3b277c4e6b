/* The renderer's copy of the world's instances, sorted into beds that can be culled and uploaded
 * one at a time. It makes no OpenGL calls. */
#ifndef APP_RENDER_GARDEN_H
#define APP_RENDER_GARDEN_H

#include <inkfield/event.h>

#include "render/camera.h"

#define GARDEN_BED_SIDE 4.0        /* metres */
#define GARDEN_WILT_SECONDS 0.35F  /* as in plant.vert */
#define GARDEN_LONG_AGO (-1000.0F) /* a planting time at which all is fully grown */

/* The first twelve floats are the attributes of plant.vert. */
typedef struct garden_plant {
    float position[3]; /* from the bed's corner */
    float scale;
    float normal[3];
    float yaw; /* radians */
    float planted;
    float removed; /* FLT_MAX while it lives */
    float rank;    /* 0 to 1: the lowest stay when distance thins a bed */
    float tint;    /* 0 to 1 */
    ink_instance_id id;
} garden_plant;

/* The instances of one mesh in one cube. */
typedef struct garden_bed {
    int64_t key[4]; /* the mesh, then the cube's x, y and z */
    ink_vec3 corner;
    ink_box roots;
    float largest_scale;
    garden_plant *plants; /* by rank */
    uint32_t count;
    uint32_t capacity;
    float weed_at;   /* when a removed plant will have shrunk away, or FLT_MAX */
    bool changed;    /* since the last upload */
    uint32_t buffer; /* belongs to whoever draws */
} garden_bed;

/* Start from zero. */
typedef struct render_garden {
    garden_bed *beds; /* by key */
    uint32_t count;
    uint32_t capacity;
    bool stale; /* it has missed changes, and needs garden_reload */
} render_garden;

/* Replaces all plants with the world's, fully grown. Beds stay. False if memory runs out. */
bool garden_reload(render_garden *garden, const ink_world *world);

void garden_apply(render_garden *garden, const ink_event *events, uint32_t count, float now);

/* Forgets the bed's plants that have shrunk away. */
void garden_weed(garden_bed *bed, float now);

/* How many of the bed's plants have a rank below this. */
uint32_t garden_count_below(const garden_bed *bed, float rank);

void garden_free(render_garden *garden);

#endif
