/* The GPU's copy of every cell's order. */
#ifndef INK_GL_PLACER_ORDERS_H
#define INK_GL_PLACER_ORDERS_H

#include "inkfield/placement.h"
#include "placer/buffer.h"

enum { INK_GL_ROW_BYTES = 16, INK_GL_SIZE_CLASSES = 112 };

typedef struct ink_gl_slot {
    uint32_t size_class;
    uint32_t batches;
} ink_gl_slot;

typedef struct ink_gl_orders {
    ink_gl_buffer rows;
    ink_gl_buffer slots;
    INK_GL_ARRAY(uint32_t) starts; /* what `slots` holds: a first row plus one, or zero */
    INK_GL_ARRAY(ink_gl_slot) held;
    INK_GL_ARRAY(bool) changed_pages;                  /* of `starts` */
    INK_GL_ARRAY(uint32_t) spare[INK_GL_SIZE_CLASSES]; /* first rows */
    INK_GL_ARRAY(char) fresh; /* the last of the rows in use, which are yet to be written */
    size_t used_bytes;
    uint64_t cells, batches;
    uint64_t uploaded_cells, uploaded_bytes;
} ink_gl_orders;

/* Carries out all of the world's requests. A cell that finds no room is left out. */
ink_status ink_gl_orders_update(ink_gl_orders *orders, ink_world *world, ink_error *error);

/* Leaves it empty, but for its totals. */
void ink_gl_orders_free(ink_gl_orders *orders);

#endif
