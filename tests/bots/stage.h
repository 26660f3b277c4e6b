/* Small levels for the bots' tests, built from quads and boxes. */
#ifndef TESTS_BOTS_STAGE_H
#define TESTS_BOTS_STAGE_H

#include "bots/bots.h"
#include "common/vec3.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct stage {
    ink_world *world;
    ink_box bounds;
    bot_match *match;
} stage;

/* With this many `cover` layers, and no surfaces. */
stage stage_open(int layers);
void stage_close(stage *self);

ink_surface stage_add(stage *self, const ink_surface_desc *desc);

/* Its front is the side toward which `across` crossed with `along` points. */
ink_surface stage_quad(stage *self, ink_vec3 corner, ink_vec3 across, ink_vec3 along);

/* Faces up. */
ink_surface stage_floor(stage *self, ink_vec3 corner, double width, double depth);

/* A solid faces outward, and a room inward. */
void stage_solid(stage *self, ink_vec3 min, ink_vec3 max);
void stage_room(stage *self, ink_vec3 min, ink_vec3 max);

/* Starts a match with the default radii, in place of any that is on. */
void stage_start(stage *self, uint64_t seed);
bot_shot stage_shot(stage *self);

/* Paints, checks that every shot landed, and returns the share of the area that has an owner. */
double stage_paint(stage *self, uint64_t shots);

#endif
