/* Finds the cells under a splat, and weighs their voxels. Most of a splat's time would go on
 * waiting for memory, so it goes in passes, each of which asks early for what the next will read.
 */
#include "paint/plan.h"

#include "base/prefetch.h"

enum { ORDINARY_BINS = 64 };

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
    const float half_side = (INK_CELL_SIDE - 1) / 2.0F;
    float gaps[3][2];
    for (int axis = 0; axis < 3; axis++) {
        const float first = ink_first_voxel(2 * pair[axis], planning->center.at[axis]) + half_side;
        for (int side = 0; side < 2; side++) {
            const float gap =
                fabsf(first + (float)(side * INK_CELL_SIDE)) - half_side - (float)planning->apron;
            gaps[axis][side] = gap * (gap + fabsf(gap));
        }
    }
    const float room = (float)(2 * planning->reach * planning->reach);
    for (int corner = 0; corner < INK_BIN_CUBES; corner++) {
        corners |=
            (uint32_t)(gaps[0][corner & 1] + gaps[1][corner >> 1 & 1] < room - gaps[2][corner >> 2])
            << corner;
    }
    return corners;
}

/* Lists the bin's cubes among these corners that have any depth near a surface. */
static bool list_bin(const planner *planning, const int32_t pair[3], uint32_t corners) {
    ink_plan *plan = planning->plan;
    ink_bins *bins = planning->with->bins;
    ink_bin *bin = ink_table_find(&bins->table, ink_key_make(pair, 0));
    bin = bin ? bin : ink_bins_add(bins, ink_key_make(pair, 0));
    if (!bin || !INK_RESERVE(plan->memory, &plan->cubes, INK_BIN_CUBES)) {
        return false;
    }
    ink_near_cube *next = plan->cubes.items + plan->cubes.count;
    while (corners) {
        const int corner = ink_take_bit(&corners);
        *next = (ink_near_cube){{2 * pair[0] + (corner & 1), 2 * pair[1] + (corner >> 1 & 1),
                                 2 * pair[2] + (corner >> 2)},
                                0};
        uint8_t *depths = bin->depths[corner];
        if (depths[0] == INK_UNBINNED) {
            ink_bin_faces(bins->surfaces, NULL, next->cube, depths);
        }
        const uint32_t low =
            depths[0] | depths[1] << 8 | depths[2] << 16 | (uint32_t)depths[3] << 24;
        const uint64_t all = low | (uint64_t)(uint16_t)(depths[4] | depths[5] << 8) << 32;
        next->depths = all;
        next += all != 0;
    }
    plan->cubes.count = (size_t)(next - plan->cubes.items);
    return true;
}

/* For a block of at most ORDINARY_BINS. */
static bool list_bins(const planner *planning, const ink_cubes *pairs) {
    const ink_table *table = &planning->with->bins->table;
    struct {
        int32_t pair[3];
        uint32_t corners;
    } reached[ORDINARY_BINS];
    size_t count = 0;
    for (int32_t z = pairs->min[2]; z <= pairs->max[2]; z++) {
        for (int32_t y = pairs->min[1]; y <= pairs->max[1]; y++) {
            for (int32_t x = pairs->min[0]; x <= pairs->max[0]; x++) {
                const int32_t pair[3] = {x, y, z};
                ink_table_prefetch(table, ink_key_make(pair, 0));
                memcpy(reached[count].pair, pair, sizeof pair);
                reached[count].corners = corners_reached(planning, pair);
                count += reached[count].corners != 0;
            }
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (!list_bin(planning, reached[index].pair, reached[index].corners)) {
            return false;
        }
    }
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

static void press_stamps(const planner *planning, const ink_footprint footprints[INK_FACINGS],
                         size_t first) {
    const ink_plan *plan = planning->plan;
    for (size_t index = first; index < plan->targets.count; index++) {
        ink_target *target = &plan->targets.items[index];
        target->depths = (uint8_t)ink_press_stamp(
            planning->with->stamp, ink_splat_radius(planning->splat),
            &footprints[ink_key_facing(target->key)], target->first, target->depths,
            plan->weights.items + (size_t)target->first_slice * INK_SLICE);
    }
}

static uint32_t facings_listed(const ink_plan *plan) {
    uint64_t depths = 0;
    for (size_t index = 0; index < plan->cubes.count; index++) {
        depths |= plan->cubes.items[index].depths;
    }
    uint32_t facings = 0;
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        facings |= (uint32_t)((uint8_t)(depths >> 8 * facing) != 0) << facing;
    }
    return facings;
}

static bool weigh_cubes(const planner *planning) {
    ink_plan *plan = planning->plan;
    const ink_brushing *with = planning->with;
    const double reach = planning->reach + (planning->swept ? ink_length(planning->sweep) : 0);
    const uint32_t facings = facings_listed(plan);
    ink_footprint footprints[INK_FACINGS];
    ink_footprints_make(footprints, facings, planning->splat, with->bins->surfaces->space);
    const bool plain = !planning->splat->key && ink_parabola_make(&plan->parabola, planning->splat);
    const size_t first_target = plan->targets.count;
    for (size_t first = 0; first < plan->cubes.count; first += INK_CUBES_AT_ONCE) {
        const size_t left = plan->cubes.count - first;
        const size_t count = left < INK_CUBES_AT_ONCE ? left : INK_CUBES_AT_ONCE;
        size_t slices = 0;
        for (size_t index = first; index < first + count; index++) {
            slices += (size_t)ink_count_wide_bits(plan->cubes.items[index].depths);
        }
        if (!INK_RESERVE(plan->memory, &plan->targets, count * INK_FACINGS) ||
            !INK_RESERVE(plan->memory, &plan->weights, slices * INK_SLICE)) {
            return false;
        }
        const ink_weighing job = {.cubes = plan->cubes.items + first,
                                  .cube_count = count,
                                  .facings = facings,
                                  .footprints = footprints,
                                  .parabola = plain ? &plan->parabola : NULL,
                                  .center = planning->center,
                                  .reach_squared = (float)(reach * reach),
                                  .canvas = with->canvas,
                                  .aprons = with->aprons,
                                  .weights = plan->weights.items,
                                  .first_slice = plan->weights.count / INK_SLICE};
        plan->targets.count +=
            with->kernels->weigh(&job, plan->targets.items + plan->targets.count);
        plan->weights.count += slices * INK_SLICE;
    }
    if (with->stamp) {
        press_stamps(planning, footprints, first_target);
    }
    return true;
}

bool ink_plan_splat(ink_plan *plan, const ink_brushing *with, const ink_splat *splat) {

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
    plan->cubes.count = 0;
    ink_bounds bounds = ink_splat_bounds(splat, planning.reach + planning.apron - 0.5);
    if (splat->key) {
        const ink_body *body =
            ink_surfaces_berthed(with->bins->surfaces, ink_berth_center(splat->key));
        bounds =
            ink_bounds_meet(bounds, body ? ink_bounds_grow(body->geometry.bounds, INK_CELL_SIDE)
                                         : ink_bounds_empty());
        if (!ink_bounds_overlap(&bounds, &bounds)) {
            return true;
        }
    }
    const ink_cubes cubes = ink_cubes_touching(bounds);
    const ink_cubes pairs = ink_pairs_of(&cubes);
    const bool listed = ink_cubes_count(&pairs) <= ORDINARY_BINS ? list_bins(&planning, &pairs)
                                                                 : list_block(&planning, &pairs);
    return listed && weigh_cubes(&planning);
}
