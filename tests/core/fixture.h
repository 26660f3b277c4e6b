/* Short ways to build small worlds, paint them and ask about them. Each fails the test on error. */
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "match.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define PI 3.141592653589793
#define UP V(0, 1, 0)
#define ORIGIN V(0, 0, 0)
#define PAINT_TOLERANCE 0.03

#define assert_ok(call) assert_int_equal(call, INK_OK)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_paint(world, layer, position, normal, expected)                                     \
    assert_near(paint_at(world, layer, position, normal), expected, PAINT_TOLERANCE)
void check_near(double value, double expected, double tolerance, const char *file, int line);

/* Three `cover` layers, and an `add` layer with no styles. */
enum { RED, BLUE, GREEN, STAIN };
ink_world *make_world(void);
ink_world *make_world_from(const ink_world_desc *desc);

/* Adds an `add` layer whose default style is a meadow, with grass from 0.2 at 20 a square metre
 * and blooms from 0.7 at 4, three flowers to a mushroom. Its second style is crystals. */

int32_t add_garden(ink_world *world);

ink_surface add_quad(ink_world *world, ink_vec3 a, ink_vec3 b, ink_vec3 c, ink_vec3 d,
                     const char *tag, uint32_t flags);

/* Facing up, from the lower corner to the higher. */
ink_surface add_floor(ink_world *world, double x0, double z0, double x1, double z1, double y,
                      const char *tag);

/* A box that faces outward, turned about the Y axis through the origin. */
ink_surface add_box(ink_world *world, ink_vec3 min, ink_vec3 max, double degrees);
ink_vec3 turned(ink_vec3 point, double degrees);

ink_hit hit_at(int32_t layer, ink_vec3 position, ink_vec3 normal, double radius);
ink_hit_result fire(ink_world *world, ink_hit hit);
ink_hit_result paint(ink_world *world, int32_t layer, ink_vec3 position, ink_vec3 normal,
                     double radius);

/* The surface must exist. */
ink_sample sample_at(const ink_world *world, ink_vec3 position, ink_vec3 normal);
double paint_at(const ink_world *world, int32_t layer, ink_vec3 position, ink_vec3 normal);
int32_t owner_at(const ink_world *world, ink_vec3 position, ink_vec3 normal);

ink_scope whole_scope(void);
ink_coverage coverage_of(const ink_world *world, const ink_scope *scope);
ink_stats stats_of(const ink_world *world);

/* Updates completely and discards the events. */
void settle(ink_world *world);

/* In order of id, after a complete update. The caller frees `items`. */
typedef struct instance_list {
    ink_instance *items;
    size_t count;
} instance_list;
instance_list instances_of(ink_world *world);
const ink_instance *find_instance(instance_list list, ink_instance_id id);

#endif
