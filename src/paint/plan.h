/* A plan lists the cells that an edit writes, with a weight for each voxel. Making one changes no
 * paint, so an edit that fails here has changed nothing. */
#ifndef INK_PAINT_PLAN_H
#define INK_PAINT_PLAN_H

#include "paint/bins.h"
#include "paint/kernel/kernels.h"
#include "paint/layers.h"
#include "paint/stamp.h"

/* What a sweep over some faces reads, to tell their paint from that of an unloaded neighbour. */
typedef struct ink_traces {
    const ink_canvas *canvas;
    const ink_bins *bins;
    const ink_layers *layers;
    bool (*is_paged_out)(const void *context, ink_key cell);
    const void *context;
} ink_traces;

typedef struct ink_plan {
    ink_memory *memory;
    ink_traces traces;
    INK_ARRAY(ink_near_bin) bins;
    INK_ARRAY(ink_target) targets;
    uint8_t *weights;  /* a slice for each depth of each target */
    ink_stack *stacks; /* one for each of those, if there is a covering */
    size_t slice_count, slice_capacity;
    ink_covering covering;
    bool all_stacked;  /* as it was planned, every target with any depth is */
    bool lists_aprons; /* or else all neighbours of its targets are taken to change */
    uint8_t amount;
    uint8_t whole[INK_CELL_SIDE * INK_SLICE];
} ink_plan;

static inline const uint8_t *ink_target_weights(const ink_plan *plan, const ink_target *target) {
    return target->whole ? plan->whole : plan->weights + (size_t)target->first_slice * INK_SLICE;
}

bool ink_plan_grow(ink_plan *plan, size_t extra);

static inline bool ink_plan_reserve_slices(ink_plan *plan, size_t extra) {
    return plan->slice_count + extra <= plan->slice_capacity || ink_plan_grow(plan, extra);
}

/* Makes room for one more target, and returns where its weights go. NULL if memory ran out. */
static inline uint8_t *ink_plan_room(ink_plan *plan) {
    const bool roomy = INK_RESERVE(plan->memory, &plan->targets, 1) &&
                       ink_plan_reserve_slices(plan, INK_CELL_SIDE);
    return roomy ? plan->weights + plan->slice_count * INK_SLICE : NULL;
}

static inline void ink_plan_add(ink_plan *plan, ink_key key, ink_brick *entry, uint32_t depths,
                                bool whole) {
    plan->targets.items[plan->targets.count++] = (ink_target){
        .key = key,
        .entry = entry,
        .first_slice = (uint32_t)plan->slice_count,
        .depths = (uint8_t)depths,
        .whole = whole,
    };
    plan->slice_count += whole ? 0 : (size_t)ink_count_bits(depths);
}

/* Lists the stacks of a target whose brick has just been given room, if it is a usual one. */
void ink_plan_stack(const ink_plan *plan, ink_target *target);

/* Leaves a target unwritten. */
void ink_plan_pass_over(const ink_plan *plan, ink_target *target);

void ink_plan_reset(ink_plan *plan);
void ink_plan_free(ink_plan *plan);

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
