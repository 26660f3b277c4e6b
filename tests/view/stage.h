/* Small worlds of flat panels for the tests of views, and seeded paint on them. */
#ifndef TEST_VIEW_STAGE_H
#define TEST_VIEW_STAGE_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "inkfield/inkfield.h"

/* Fails the test with the call's own message. The call must pass `&error`. */
#define EXPECT_OK(call)                                                                            \
    do {                                                                                           \
        ink_error error = {0};                                                                     \
        if ((call) != INK_OK) {                                                                    \
            fail_msg("%s: %s", #call, error.message);                                              \
        }                                                                                          \
    } while (0)

/* A two-sided square. `right` and `up` run from its centre to its edges. */
typedef struct panel {
    ink_vec3 centre, right, up, normal;
    ink_surface surface;
} panel;

double stage_random(uint64_t *seed, double low, double high);
ink_vec3 stage_along(ink_vec3 from, ink_vec3 direction, double distance);

/* `desc` may be NULL. */
ink_world *stage_world(const ink_world_desc *desc, int layers);
int32_t stage_layer(ink_world *world, int32_t blend, const ink_filter *filter);

/* `tag` may be NULL. */
panel stage_panel(ink_world *world, ink_vec3 centre, ink_vec3 normal, double half, const char *tag);
panel stage_floor(ink_world *world, double height, double half);
panel panel_back(panel front);

/* `x` and `y` run from -1 to 1. */
ink_point panel_point(const panel *square, double x, double y);

/* Paints exactly the sphere, with no fitting. */
void stage_paint(ink_world *world, int32_t layer, ink_vec3 position, ink_vec3 normal,
                 double radius);

/* Shots of every layer, a tenth of which erase. */
void stage_shoot(ink_world *world, const panel *square, int shots, uint64_t *seed);

void stage_update(ink_world *world);
void stage_atlas(ink_world *world, uint64_t max_bytes);
void stage_zone_maps(ink_world *world, ink_box box, uint32_t width, uint32_t height);
void stage_cell_strip(ink_world *world, ink_box box, uint32_t resolution, uint32_t slots);
void stage_color(ink_world *world, int32_t layer, ink_color color);

#endif
