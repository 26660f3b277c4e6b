/* Finds the cells and voxels within a scope, for fills, fades, conversions and clears. */
#include "base/error.h"
#include "inkfield/area.h"
#include "paint/confines.h"

typedef struct planner {
    ink_plan *plan;
    const ink_surfaces *surfaces;
    const ink_canvas *canvas;
    const ink_selection *selection;
    ink_sweep sweep;
} planner;

static bool plan_cell(const planner *planning, ink_key key, uint32_t depths) {
    uint8_t *weights = ink_plan_room(planning->plan);
    if (!weights) {
        return false;
    }
    ink_voxel_set set =
        ink_voxels_in_confines(planning->surfaces, planning->selection, key, depths);
    if (ink_selection_picks_faces(planning->selection)) {
        const ink_voxel_set faces =
            ink_voxels_of_faces(&planning->plan->traces, planning->selection, key, planning->sweep);
        for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
            set.slices[depth] &= faces.slices[depth];
        }
    }
    bool whole = true;
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        depths &= ~((uint32_t)(set.slices[depth] == 0) << depth);
        whole = whole && (!(depths >> depth & 1) || set.slices[depth] == UINT64_MAX);
    }
    for (uint32_t left = whole ? 0 : depths; left; weights += INK_SLICE) {
        const uint64_t slice = set.slices[ink_take_bit(&left)];
        for (int place = 0; place < INK_SLICE; place++) {
            weights[place] = slice >> place & 1 ? planning->plan->amount : 0;
        }
    }
    if (depths != 0) {
        ink_plan_add(planning->plan, key, ink_table_find(&planning->canvas->bricks, key), depths,
                     whole);
    }
    return true;
}

static bool plan_brick(void *context, void *entry) {
    const ink_brick *brick = entry;
    return brick->layers == 0 || plan_cell(context, brick->key, brick->depths);
}

static ink_status refuse_vast_fill(ink_error *error) {
    return INK_FAIL(error, INK_ERROR_LIMIT,
                    "one fill can write at most %d cells: narrow it to a box or a surface",
                    INK_MAX_FILL_CELLS);
}

static ink_status plan_block(const planner *planning, const ink_cubes *cubes, ink_error *error) {
    const double few_cubes = 4;
    const ink_bounds around =
        ink_bounds_grow(ink_cubes_bounds(cubes), ink_bin_reach(planning->surfaces->space));
    if (!ink_selection_touches(planning->selection, planning->surfaces, &around)) {
        return INK_OK;
    }
    if (ink_cubes_count(cubes) > few_cubes) {
        ink_cubes halves[2];
        ink_cubes_split(cubes, halves);
        INK_TRY(plan_block(planning, &halves[0], error));
        return plan_block(planning, &halves[1], error);
    }
    int32_t cube[3] = {cubes->min[0], cubes->min[1], cubes->min[2]};
    do {
        uint8_t depths[INK_FACINGS];
        ink_bin_faces(planning->surfaces, planning->selection, cube, depths);
        for (int facing = 0; facing < INK_FACINGS; facing++) {
            if (depths[facing] &&
                !plan_cell(planning, ink_key_make(cube, facing), depths[facing])) {
                return INK_FAIL_MEMORY(error);
            }
        }
    } while (ink_cubes_next(cubes, cube));
    return planning->plan->targets.count > INK_MAX_FILL_CELLS ? refuse_vast_fill(error) : INK_OK;
}

static ink_status plan_part(planner planning, ink_error *error) {
    const ink_surfaces *surfaces = planning.surfaces;
    const ink_selection *selection = planning.selection;
    const ink_sweep sweep = planning.sweep;
    /* Paint outlives unloaded surfaces, so a plain box or the world is not narrowed to them. */
    const bool on_faces = sweep == INK_SWEEP_SURFACES || ink_selection_picks_faces(selection);
    const ink_bounds bounds = on_faces ? ink_selection_bounds(selection, surfaces) : selection->box;
    const ink_cubes cubes =
        ink_cubes_touching(ink_bounds_grow(bounds, ink_bin_reach(surfaces->space)));
    if (ink_cubes_count(&cubes) == 0) {
        return INK_OK;
    }
    if (sweep != INK_SWEEP_SURFACES) {
        return ink_table_visit(&planning.canvas->bricks, &cubes, plan_brick, &planning)
                   ? INK_OK
                   : INK_FAIL_MEMORY(error);
    }
    if (ink_selection_area(selection, surfaces) > (double)INK_MAX_FILL_CELLS * INK_SLICE) {
        return refuse_vast_fill(error);
    }
    return plan_block(&planning, &cubes, error);
}

ink_status ink_plan_area(ink_plan *plan, const ink_surfaces *surfaces, const ink_canvas *canvas,
                         const ink_selection *selection, ink_sweep sweep, uint8_t amount,
                         ink_error *error) {
    plan->lists_aprons = false;
    plan->amount = amount;
    memset(plan->whole, amount, sizeof plan->whole);
    if (selection->berthed || (sweep != INK_SWEEP_SURFACES && ink_selection_is_all(selection))) {
        return plan_part((planner){plan, surfaces, canvas, selection, sweep}, error);
    }
    ink_roll roll;
    const ink_selection whole = ink_selection_with_roll(selection, surfaces, &roll);
    size_t cursor = 0;
    for (ink_selection part; ink_selection_next(&whole, surfaces, &cursor, &part);) {
        INK_TRY(plan_part((planner){plan, surfaces, canvas, &part, sweep}, error));
    }
    return INK_OK;
}
