/* A plan lists the cells that an edit writes, with a weight for each voxel. Making one changes no
 * paint, so an edit that fails here has changed nothing. */
#ifndef INK_PAINT_PLAN_H
#define INK_PAINT_PLAN_H

#include "paint/bins.h"
#include "paint/kernel/kernels.h"
#include "paint/stamp.h"

typedef struct ink_target {
    ink_key key;
    uint32_t first_slice;
    uint8_t depths; /* with none, only the cell's apron changes */
    bool whole;     /* every voxel at those depths has the plan's `amount`, and no slices */
    /* Filled in when the edit is prepared. */
    bool uniform;
    uint8_t uniform_layer;
    uint8_t uniform_value;
} ink_target;

typedef struct ink_plan {
    ink_memory *memory;
    INK_ARRAY(ink_target) targets;
    INK_ARRAY(uint8_t) weights; /* a slice for each depth of each target */
    bool lists_aprons;          /* or else all neighbours of its targets are taken to change */
    uint8_t amount;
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

static inline void ink_plan_add(ink_plan *plan, ink_key key, uint32_t depths, bool whole) {
    plan->targets.items[plan->targets.count++] = (ink_target){
        .key = key,
        .first_slice = (uint32_t)(plan->weights.count / INK_SLICE),
        .depths = (uint8_t)depths,
        .whole = whole,
    };
    plan->weights.count += whole ? 0 : (size_t)ink_count_bits(depths) * INK_SLICE;
}

static inline void ink_plan_reset(ink_plan *plan) {
    INK_RESET(plan->memory, &plan->targets);
    INK_RESET(plan->memory, &plan->weights);
}

/* `stamp` is the splat's, or NULL. False if memory ran out. */
bool ink_plan_splat(ink_plan *plan, ink_bins *bins, const ink_kernels *kernels,
                    const ink_splat *splat, const ink_stamp *stamp);

typedef enum ink_sweep {
    INK_SWEEP_SURFACES, /* the cells near the selected faces, painted or not */
    INK_SWEEP_TRACES,   /* their paint, and that in the air round them which nothing else reads */
    INK_SWEEP_UNSHARED  /* the same, but none that other faces read */
} ink_sweep;

ink_status ink_plan_area(ink_plan *plan, const ink_surfaces *surfaces, const ink_canvas *canvas,
                         const ink_selection *selection, ink_sweep sweep, uint8_t amount,
                         ink_error *error);

#endif
