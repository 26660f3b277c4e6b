/* Runs a placer over a world, and reads back what it would draw. */
#ifndef TEST_GL_HARROW_H
#define TEST_GL_HARROW_H

#include "core/pasture.h"
#include "inkfield/placer.h"

/* Mesh n has two parts of three indices, from index 100 n. */
typedef struct harrow {
    ink_world *world;
    ink_gl *gl;
    ink_gl_placer *placer;
    ink_cull_desc view; /* at first it sees everything */
} harrow;

typedef struct sprout {
    ink_instance_id id;
    ink_gl_instance instance;
    ink_gl_draw draw;
} sprout;

/* In order of id. The caller frees `items`. */
typedef struct sprout_list {
    sprout *items;
    size_t count;
} sprout_list;

/* Takes the world over. */
harrow harrow_open(ink_world *world, uint32_t max_instances);
void harrow_close(harrow *rig);

/* A copy with a new placer. Any old one is left for the caller to destroy. */
harrow harrow_with_placer(harrow rig, uint32_t max_instances);

/* Updates everything, and runs one pass. */
sprout_list harrow_run(harrow *rig);
ink_gl_placer_stats harrow_stats(const harrow *rig);

const sprout *find_sprout(sprout_list list, ink_instance_id id);

/* Each is one of the CPU's, with its mesh's corners within a millimetre. */
void assert_sprouts_are_true(const harrow *rig, sprout_list sprouts, instance_list expected);

/* Runs a pass, which must give all of the world's instances and no others. Returns how many. */
size_t assert_gpu_has_all(harrow *rig);

#endif
