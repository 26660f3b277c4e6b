/* Finds the cells under a splat, and weighs their voxels. */
#include "paint/plan.h"

typedef struct planner {
    ink_plan *plan;
    ink_bins *bins;
    const ink_kernels *kernels;
    const ink_splat *splat;
    const ink_stamp *stamp;
    ink_vector center;
    ink_vector sweep;
    double reach;
    uint32_t ready; /* the facings whose footprints are made */
    ink_footprint footprints[INK_FACINGS];
} planner;

/* From the splat to the nearest voxel centre of a block, with so many voxels more all round. */
static bool reaches(const planner *planning, const ink_bounds *block, double apron) {
    ink_bounds centers = ink_bounds_grow(*block, apron - 0.5);
    if (ink_largest_part(planning->sweep) == 0) {
        return ink_bounds_distance_squared(&centers, planning->center) <
               planning->reach * planning->reach;
    }
    const ink_vector middle = ink_bounds_center(&centers);
    const double slack = planning->reach + ink_length(ink_subtract(centers.max, middle));
    return ink_sweep_distance_squared(planning->sweep, ink_subtract(middle, planning->center)) <
           slack * slack;
}

static double along(const float axis[3], ink_vector voxel) {
    return ink_dot((ink_vector){{axis[0], axis[1], axis[2]}}, voxel);
}

/* The kernel has weighed the box round the stamp; the image now shapes each slice. */
static uint32_t press_stamp(const planner *planning, const ink_footprint *footprint,
                            const float first[3], uint32_t depths, uint8_t *weights) {
    const double blur = 1; /* voxels each way, which makes a ramp for interpolation to sharpen */
    const double radius = ink_splat_radius(planning->splat);
    const ink_vector sweep = {{footprint->sweep[0], footprint->sweep[1], footprint->sweep[2]}};
    const uint8_t *boxed = weights;
    uint32_t written = 0;
    for (; depths; boxed += INK_SLICE) {
        const int depth = ink_take_bit(&depths);
        uint32_t any = 0;
        for (int place = 0; place < INK_SLICE; place++) {
            const int row = place / INK_CELL_SIDE;
            ink_vector voxel = {{(double)first[0] + place % INK_CELL_SIDE, (double)first[1] + row,
                                 (double)first[2] + depth}};
            voxel = ink_along(voxel, sweep, -ink_clamp(along(footprint->sweep_share, voxel), 0, 1));
            const double mean =
                ink_stamp_mean(planning->stamp, along(footprint->axes[0], voxel) / radius,
                               along(footprint->axes[1], voxel) / radius, blur / radius);
            weights[place] = (uint8_t)ink_min(boxed[place], mean * footprint->strength + 0.5);
            any |= weights[place] != 0;
        }
        written |= any << depth;
        weights += any * INK_SLICE;
    }
    return written;
}

static const ink_footprint *footprint_for(planner *planning, int facing) {
    ink_footprint *footprint = &planning->footprints[facing];
    if (!(planning->ready >> facing & 1)) {
        ink_footprint_make(footprint, planning->splat, planning->bins->surfaces->space, facing);
        planning->ready |= 1U << facing;
    }
    return footprint;
}

static bool plan_cube(planner *planning, const int32_t cube[3]) {
    const ink_bounds bounds = ink_cube_bounds(cube);
    if (!reaches(planning, &bounds, 1)) {
        return true;
    }
    const ink_bin *bin = ink_bins_get(planning->bins, cube);
    if (!bin) {
        return false;
    }
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        if (bin->depths[facing] == 0) {
            continue;
        }
        uint8_t *weights = ink_plan_room(planning->plan);
        if (!weights) {
            return false;
        }
        uint32_t depths = 0;
        if (reaches(planning, &bounds, 0)) {
            const ink_footprint *footprint = footprint_for(planning, facing);
            const ink_vector corner =
                ink_to_facing(ink_subtract(bounds.min, planning->center), facing);
            const float first[3] = {(float)(corner.at[0] + 0.5), (float)(corner.at[1] + 0.5),
                                    (float)(corner.at[2] + 0.5)};
            depths = planning->kernels->weigh(footprint, first, bin->depths[facing], weights);
            if (planning->stamp) {
                depths = press_stamp(planning, footprint, first, depths, weights);
            }
        }
        ink_plan_add(planning->plan, ink_key_make(cube, facing), depths, false);
    }
    return true;
}

static bool plan_each_cube(planner *planning, const ink_cubes *cubes) {
    int32_t cube[3] = {cubes->min[0], cubes->min[1], cubes->min[2]};
    do {
        if (!plan_cube(planning, cube)) {
            return false;
        }
    } while (ink_cubes_next(cubes, cube));
    return true;
}

/* Skips empty space, so that a large splat's cost follows its area and not its volume. */
static bool plan_block(planner *planning, const ink_cubes *cubes) {
    const double few_cubes = 16;
    const ink_surfaces *surfaces = planning->bins->surfaces;
    const ink_bounds bounds = ink_cubes_bounds(cubes);
    const ink_bounds around = ink_bounds_grow(bounds, ink_bin_reach(surfaces->space));
    if (!reaches(planning, &bounds, 1) || !ink_surfaces_touch(surfaces, &around)) {
        return true;
    }
    if (ink_cubes_count(cubes) <= few_cubes) {
        return plan_each_cube(planning, cubes);
    }
    ink_cubes halves[2];
    ink_cubes_split(cubes, halves);
    return plan_block(planning, &halves[0]) && plan_block(planning, &halves[1]);
}

bool ink_plan_splat(ink_plan *plan, ink_bins *bins, const ink_kernels *kernels,
                    const ink_splat *splat, const ink_stamp *stamp) {
    const double ordinary_cubes = 343;
    planner planning;
    planning.plan = plan;
    planning.bins = bins;
    planning.kernels = kernels;
    planning.splat = splat;
    planning.stamp = stamp;
    planning.center = ink_splat_center(splat);
    planning.sweep = ink_splat_sweep(splat);
    planning.reach = ink_splat_reach(splat);
    planning.ready = 0;
    plan->lists_aprons = true;
    const ink_cubes cubes = ink_cubes_touching(ink_splat_bounds(splat, planning.reach + 0.5));
    return ink_cubes_count(&cubes) <= ordinary_cubes ? plan_each_cube(&planning, &cubes)
                                                     : plan_block(&planning, &cubes);
}
