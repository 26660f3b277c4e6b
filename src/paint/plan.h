/* A plan lists the cells that an edit writes, with a weight for each voxel. Making one changes no
 * paint, so an edit that fails here has changed nothing. */
#ifndef INK_PAINT_PLAN_H
#define INK_PAINT_PLAN_H

#include "paint/bins.h"
#include "paint/kernel/kernels.h"
#include "paint/stamp.h"

typedef struct ink_plan {
    ink_memory *memory;
    INK_ARRAY(ink_near_cube) cubes;
    INK_ARRAY(ink_target) targets;
    INK_ARRAY(uint8_t) weights; /* a slice for each depth of each target */
    bool lists_aprons;          /* or else all neighbours of its targets are taken to change */
    uint8_t amount;
    ink_parabola parabola; /* of the shared canvas's splat */
    uint8_t whole[INK_CELL_SIDE * INK_SLICE];
} ink_plan;

static inline const uint8_t *ink_target_weights(const ink_plan *plan, const ink_target *target) {
    return target->whole ? plan->whole
                         : plan->weights.items + (size_t)target->first_slice * INK_SLICE;
}

/* Makes room for one more target, and returns where its weights go. NULL if memory ran out. */
static inline uint8_t *ink_plan_room(ink_plan *plan) {
    const bool roomy = INK_RESERVE(plan->memory, &plan->targets, 1) &&
                       INK_RESERVE(plan->memory, &plan->weights, INK_CELL_SIDE * INK_SLICE);
    return roomy ? plan->weights.items + plan->weights.count : NULL;
}

static inline void ink_plan_add(ink_plan *plan, ink_key key, ink_brick *entry, uint32_t depths,
                                bool whole) {
    plan->targets.items[plan->targets.count++] = (ink_target){
        .key = key,
        .entry = entry,
        .first_slice = (uint32_t)(plan->weights.count / INK_SLICE),
        .depths = (uint8_t)depths,
        .whole = whole,
    };
    plan->weights.count += whole ? 0 : (size_t)ink_count_bits(depths) * INK_SLICE;
}

static inline void ink_plan_reset(ink_plan *plan) {
    INK_RESET(plan->memory, &plan->cubes);
    INK_RESET(plan->memory, &plan->targets);
    INK_RESET(plan->memory, &plan->weights);
}

/* What planning a splat needs. */
typedef struct ink_brushing {
    ink_bins *bins;
    const ink_canvas *canvas;
    const ink_kernels *kernels;
    const ink_stamp *stamp; /* the splat's, or NULL */
    bool aprons; /* whether anything cares for the cells of which only the apron changes */
} ink_brushing;

/* Adds to the plan, which may hold one splat of each canvas. False if memory ran out. */
bool ink_plan_splat(ink_plan *plan, const ink_brushing *with, const ink_splat *splat);

/* Takes weights for the box round a stamp, and keeps the slices in which the image leaves any. */
uint32_t ink_press_stamp(const ink_stamp *stamp, double radius, const ink_footprint *footprint,
                         const float first[3], uint32_t depths, uint8_t *weights);

typedef enum ink_sweep {
    INK_SWEEP_SURFACES, /* the cells near the selected faces, painted or not */
    INK_SWEEP_TRACES,   /* their paint, and that in the air round them which nothing else reads */
    INK_SWEEP_UNSHARED  /* the same, but none that other faces read */
} ink_sweep;

ink_status ink_plan_area(ink_plan *plan, const ink_surfaces *surfaces, const ink_canvas *canvas,
                         const ink_selection *selection, ink_sweep sweep, uint8_t amount,
                         ink_error *error);

#endif
