/* The cell strip: a grid over a box, in which each cell keeps the splats nearest its centre. */
#ifndef INK_VIEW_CELL_STRIP_H
#define INK_VIEW_CELL_STRIP_H

#include "view/mirror.h"
#include "view/views.h"

/* Two texels. A cell's slots run from the newest to the oldest, and an empty one has no radius. */
typedef struct ink_strip_slot {
    float position[3]; /* from the box's min, in the host's units */
    float radius;
    ink_color color;
    float intensity;
} ink_strip_slot;

/* The layer of a slot that erased. */
enum { INK_STRIP_ERASED = UINT8_MAX };

typedef struct ink_cell_strip {
    const ink_view_sources *sources;
    ink_cell_strip_desc desc;
    float cells_per_unit[3];
    ink_mirror mirror;                /* a block is a cell */
    uint8_t *layers;                  /* by slot */
    ink_color colors[INK_MAX_LAYERS]; /* those that the slots hold */
    uint8_t *stale;    /* by cell: how many of its last slots are older than the refill under way */
    ink_bounds wanted; /* where the next refill is to be, in the host's space; or empty */
    ink_cubes refilled; /* the cells of the one under way */
    double widest;      /* the largest radius of a hit since all cells were refilled */
    bool refilling;
    size_t refill_cursor; /* in the canvas's table */
} ink_cell_strip;

/* NULL if memory ran out. */
ink_cell_strip *ink_cell_strip_create(const ink_view_sources *sources,
                                      const ink_cell_strip_desc *desc);
void ink_cell_strip_destroy(ink_cell_strip *strip);

/* `layer` is INK_NONE for a splat that erases. */
void ink_cell_strip_add(ink_cell_strip *strip, ink_vec3 position, double radius, int32_t layer,
                        float intensity);
void ink_cell_strip_recolor(ink_cell_strip *strip);

/* Stops at the first position that is not finite, and returns how many it has read. */
uint32_t ink_cell_strip_read(const ink_cell_strip *strip, const ink_point *points, uint32_t count,
                             size_t stride, float *values, int32_t *layers);

/* A refill adds its splats to the `refilled` cells alone. What those held shows until its slot is
 * needed or the refill ends, so that they never go blank. None begins outside the box. */
void ink_cell_strip_begin_refill(ink_cell_strip *strip, const ink_bounds *bounds);
bool ink_cell_strip_is_refilling(const ink_cell_strip *strip, const ink_bounds *bounds);
void ink_cell_strip_refill(ink_cell_strip *strip, ink_vec3 position, double radius, int32_t layer,
                           float intensity);
void ink_cell_strip_end_refill(ink_cell_strip *strip);

/* Wants a refill round the bricks within the bounds, which are in the grid. */
void ink_cell_strip_repaint(ink_cell_strip *strip, const ink_bounds *bounds);

/* Refills it from the canvas, if that is wanted. */
void ink_cell_strip_update(ink_cell_strip *strip, uint32_t *budget);
size_t ink_cell_strip_pending(const ink_cell_strip *strip);

#endif
