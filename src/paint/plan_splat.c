/* Finds the cells under a splat, and weighs their voxels. Most of a splat's time would go on
 * waiting for memory, so it goes in passes, each of which asks early for what the next will read.
 */
#include "paint/plan.h"

#include "base/prefetch.h"

typedef struct planner {
    ink_plan *plan;
    const ink_brushing *with;
    const ink_splat *splat;
    ink_vector center;
    ink_vector sweep;
    bool swept;
    double reach;
    double apron; /* voxels round a cell whose change matters to it */
} planner;

/* From the splat to the nearest voxel centre of a block, with its apron. */
static bool reaches(const planner *planning, const ink_bounds *block) {
    const ink_bounds centers = ink_bounds_grow(*block, planning->apron - 0.5);
    const ink_vector middle = ink_bounds_center(&centers);
    if (!planning->swept) {
        return ink_bounds_distance_squared(&centers, planning->center) <
               planning->reach * planning->reach;
    }
    const double slack = planning->reach + ink_length(ink_subtract(centers.max, middle));
    return ink_sweep_distance_squared(planning->sweep, ink_subtract(middle, planning->center)) <
           slack * slack;
}

/* The corners of a bin whose cubes are within reach, as a mask. */
static uint32_t corners_reached(const planner *planning, const int32_t pair[3]) {
    uint32_t corners = 0;
    for (int corner = 0; planning->swept && corner < INK_BIN_CUBES; corner++) {
        const int32_t cube[3] = {2 * pair[0] + (corner & 1), 2 * pair[1] + (corner >> 1 & 1),
                                 2 * pair[2] + (corner >> 2)};
        const ink_bounds bounds = ink_cube_bounds(cube);
        corners |= (uint32_t)reaches(planning, &bounds) << corner;
    }
    if (planning->swept) {
        return corners;
    }
    const double half_side = (INK_CELL_SIDE - 1) / 2.0 + planning->apron;
    double gaps[3][2];
    for (int axis = 0; axis < 3; axis++) {
        for (int side = 0; side < 2; side++) {
            const double middle = (2.0 * pair[axis] + side + 0.5) * INK_CELL_SIDE;
            const double gap = fabs(middle - planning->center.at[axis]) - half_side;
            const double outside = (gap + fabs(gap)) / 2;
            gaps[axis][side] = outside * outside;
        }
    }
    for (int corner = 0; corner < INK_BIN_CUBES; corner++) {
        const double gap = gaps[0][corner & 1] + gaps[1][corner >> 1 & 1] + gaps[2][corner >> 2];
        corners |= (uint32_t)(gap < planning->reach * planning->reach) << corner;
    }
    return corners;
}

/* Lists a target, with the depths that are near a surface, for each facing that has any. */
static bool list_bin(const planner *planning, const int32_t pair[3]) {
    uint32_t corners = corners_reached(planning, pair);
    if (corners == 0) {
        return true;
    }
    ink_plan *plan = planning->plan;
    ink_bins *bins = planning->with->bins;
    ink_bin *bin = ink_table_find(&bins->table, ink_key_make(pair, 0));
    bin = bin ? bin : ink_bins_add(bins, ink_key_make(pair, 0));
    if (!bin || !INK_RESERVE(plan->memory, &plan->targets, INK_BIN_CUBES * INK_FACINGS)) {
        return false;
    }
    ink_target *next = plan->targets.items + plan->targets.count;
    while (corners) {
        const int corner = ink_take_bit(&corners);
        const int32_t cube[3] = {2 * pair[0] + (corner & 1), 2 * pair[1] + (corner >> 1 & 1),
                                 2 * pair[2] + (corner >> 2)};
        uint8_t *depths = bin->depths[corner];
        if (depths[0] == INK_UNBINNED) {
            ink_bin_faces(bins->surfaces, NULL, cube, depths);
        }
        ink_key key = ink_key_make(cube, 0);
        for (int facing = 0; facing < INK_FACINGS; facing++, key.kind++) {
            const uint8_t near_surface = depths[facing];
            next->key = key;
            next->depths = near_surface;
            next += near_surface != 0;
        }
    }
    plan->targets.count = (size_t)(next - plan->targets.items);
    return true;
}

static bool list_bins(const planner *planning, const ink_cubes *pairs) {
    const ink_table *table = &planning->with->bins->table;
    int32_t pair[3] = {pairs->min[0], pairs->min[1], pairs->min[2]};
    while (table->count > 0) {
        INK_PREFETCH(ink_table_slot(table, ink_key_hash(ink_key_make(pair, 0))));
        if (!ink_cubes_next(pairs, pair)) {
            break;
        }
    }
    do {
        if (!list_bin(planning, pair)) {
            return false;
        }
    } while (ink_cubes_next(pairs, pair));
    return true;
}

/* Skips empty space, so that a large splat's cost follows its area and not its volume. */
static bool list_block(const planner *planning, const ink_cubes *pairs) {
    const double few_bins = 2;
    const ink_surfaces *surfaces = planning->with->bins->surfaces;
    const ink_bounds halved = ink_cubes_bounds(pairs);
    const ink_bounds bounds = {ink_scale(halved.min, 2), ink_scale(halved.max, 2)};
    const ink_bounds around = ink_bounds_grow(bounds, ink_bin_reach(surfaces->space));
    if (!reaches(planning, &bounds) || !ink_surfaces_touch(surfaces, &around)) {
        return true;
    }
    if (ink_cubes_count(pairs) <= few_bins) {
        return list_bins(planning, pairs);
    }
    ink_cubes halves[2];
    ink_cubes_split(pairs, halves);
    return list_block(planning, &halves[0]) && list_block(planning, &halves[1]);
}

static bool weigh_targets(const planner *planning) {
    ink_plan *plan = planning->plan;
    const ink_brushing *with = planning->with;
    ink_footprint footprints[INK_FACINGS];
    uint32_t facings = 0;
    for (size_t index = 0; index < plan->targets.count; index++) {
        facings |= 1U << ink_key_facing(plan->targets.items[index].key);
    }
    ink_footprints_make(footprints, facings, planning->splat, with->bins->surfaces->space);
    const size_t listed = plan->targets.count;
    plan->targets.count = 0;
    for (size_t first = 0; first < listed; first += INK_TARGETS_AT_ONCE) {
        const size_t count =
            listed - first < INK_TARGETS_AT_ONCE ? listed - first : INK_TARGETS_AT_ONCE;
        if (!INK_RESERVE(plan->memory, &plan->weights, count * INK_CELL_SIDE * INK_SLICE)) {
            return false;
        }
        ink_target *targets = plan->targets.items + plan->targets.count;
        if (plan->targets.count < first) {
            memmove(targets, plan->targets.items + first, count * sizeof(ink_target));
        }
        const ink_weighing job = {footprints,          planning->center,
                                  with->canvas,        with->aprons,
                                  plan->weights.items, plan->weights.count / INK_SLICE};
        const size_t kept = with->kernels->weigh(&job, targets, count);
        plan->targets.count += kept;
        if (kept > 0) {
            plan->weights.count =
                ((size_t)targets[kept - 1].first_slice + INK_CELL_SIDE) * INK_SLICE;
        }
    }
    for (size_t index = 0; with->stamp && index < plan->targets.count; index++) {
        ink_target *target = &plan->targets.items[index];
        float first[3];
        ink_first_voxel(target->key, planning->center, first);
        target->depths = (uint8_t)ink_press_stamp(
            with->stamp, ink_splat_radius(planning->splat),
            &footprints[ink_key_facing(target->key)], first, target->depths,
            plan->weights.items + (size_t)target->first_slice * INK_SLICE);
    }
    return true;
}

bool ink_plan_splat(ink_plan *plan, const ink_brushing *with, const ink_splat *splat) {
    const double ordinary_bins = 64;
    const ink_vector sweep = ink_splat_sweep(splat);
    const planner planning = {plan,
                              with,
                              splat,
                              ink_splat_center(splat),
                              sweep,
                              ink_largest_part(sweep) > 0,
                              ink_splat_reach(splat),
                              with->aprons};
    plan->lists_aprons = true;
    const ink_cubes cubes =
        ink_cubes_touching(ink_splat_bounds(splat, planning.reach + planning.apron - 0.5));
    const ink_cubes pairs = ink_pairs_of(&cubes);
    const bool listed = ink_cubes_count(&pairs) <= ordinary_bins ? list_bins(&planning, &pairs)
                                                                 : list_block(&planning, &pairs);
    return listed && weigh_targets(&planning);
}
