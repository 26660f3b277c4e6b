/* Keeps a plan's weights, and the stacks beside them. */
#include "paint/plan.h"

static size_t lines_for(size_t slices) {
    return slices + (slices * sizeof(ink_stack) + INK_LINE - 1) / INK_LINE;
}

static void release_slices(ink_plan *plan) {
    ink_release_lines(plan->memory, plan->weights, lines_for(plan->slice_capacity));
    plan->weights = NULL;
    plan->stacks = NULL;
    plan->slice_capacity = 0;
}

bool ink_plan_grow(ink_plan *plan, size_t extra) {
    const size_t capacity = plan->slice_count + plan->slice_count / 2 + extra;
    uint8_t *weights = capacity < SIZE_MAX / 2 / INK_SLICE
                           ? ink_allocate_lines(plan->memory, lines_for(capacity))
                           : NULL;
    if (!weights) {
        return false;
    }
    ink_stack *stacks = (void *)(weights + capacity * INK_SLICE);
    if (plan->weights) {
        memcpy(weights, plan->weights, plan->slice_count * INK_SLICE);
        memcpy(stacks, plan->stacks, plan->slice_count * sizeof *stacks);
    }
    release_slices(plan);
    plan->weights = weights;
    plan->stacks = stacks;
    plan->slice_capacity = capacity;
    return true;
}

void ink_plan_stack(const ink_plan *plan, ink_target *target) {
    const ink_stacks stacks = ink_stacks_of(target->entry, target->depths, plan->covering);
    target->stacked = ink_stack_pattern(stacks.first) != 0;
    for (uint32_t depths = target->stacked ? target->depths : 0, step = 0; depths; step++) {
        plan->stacks[target->first_slice + step] = ink_stack_at(stacks, ink_take_bit(&depths));
    }
}

void ink_plan_pass_over(const ink_plan *plan, ink_target *target) {
    if (target->stacked) {
        memset(plan->stacks + target->first_slice, 0,
               (size_t)ink_count_bits(target->depths) * sizeof(ink_stack));
    }
    target->stacked = false;
    target->depths = 0;
}

void ink_plan_reset(ink_plan *plan) {
    INK_RESET(plan->memory, &plan->bins);
    INK_RESET(plan->memory, &plan->targets);
    plan->covering = (ink_covering){0};
    plan->all_stacked = false;
    plan->slice_count = 0;
    if (plan->slice_capacity > INK_KEPT_ARRAY_BYTES / INK_SLICE) {
        release_slices(plan);
    }
}

void ink_plan_free(ink_plan *plan) {
    INK_FREE(plan->memory, &plan->bins);
    INK_FREE(plan->memory, &plan->targets);
    release_slices(plan);
}
