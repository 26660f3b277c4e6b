/* Searches outward through blocks of cubes, and passes over those too far to matter. */
#include "paint/score/patches.h"

typedef struct search {
    const ink_score *score;
    const ink_selection *selection;
    ink_owners_sought sought;
    ink_vector from;
    ink_found_patch *patches;
    uint32_t capacity;
    uint32_t count;
} search;

typedef struct cell_patch {
    const search *searching;
    ink_key key;
    ink_found_patch patch;
} cell_patch;

/* A patch's point is its nearest probe that is wholly as sought. */
static void add_if_sought(void *context, const ink_probe *probe) {
    cell_patch *cell = context;
    const ink_owners_sought sought = cell->searching->sought;
    int quarters = 0;
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        const int owner = ink_quarter_owner(probe->owners, quarter);
        quarters +=
            (sought.layer < 0 ? owner != INK_NOBODY : owner == sought.layer) == sought.owned;
    }
    cell->patch.area += (int64_t)quarters * probe->quarter_area;
    if (quarters < INK_QUARTERS || probe->quarter_area == 0) {
        return;
    }
    const int steps[3] = {probe->voxel % INK_CELL_SIDE,
                          probe->voxel / INK_CELL_SIDE % INK_CELL_SIDE, probe->voxel / INK_SLICE};
    const ink_vector local = {{steps[0] + 0.5, steps[1] + 0.5, steps[2] + 0.5}};
    const ink_vector position =
        ink_add(ink_cube_corner(cell->key.cube), ink_from_facing(local, cell->patch.facing));
    const double distance = ink_length(ink_subtract(position, cell->searching->from));
    if (distance < cell->patch.distance) {
        cell->patch.position = position;
        cell->patch.distance = distance;
        cell->patch.slot = probe->slot;
    }
}

static double farthest_wanted(const search *searching) {
    return searching->count < searching->capacity
               ? INFINITY
               : searching->patches[searching->count - 1].distance;
}

static void search_cell(search *searching, ink_key key) {
    cell_patch cell = {searching, key, {.distance = INFINITY, .facing = ink_key_facing(key)}};
    ink_score_visit_cell(searching->score, searching->selection, cell.key, add_if_sought, &cell);
    if (cell.patch.distance >= farthest_wanted(searching)) {
        return;
    }
    searching->count += searching->count < searching->capacity;
    uint32_t place = searching->count - 1;
    for (; place > 0 && searching->patches[place - 1].distance > cell.patch.distance; place--) {
        searching->patches[place] = searching->patches[place - 1];
    }
    searching->patches[place] = cell.patch;
}

static double distance_to(const search *searching, const ink_cubes *cubes) {
    const ink_bounds bounds = ink_cubes_bounds(cubes);
    return sqrt(ink_bounds_distance_squared(&bounds, searching->from));
}

static void search_block(search *searching, const ink_cubes *cubes) {
    const ink_bounds bounds = ink_cubes_bounds(cubes);
    if (distance_to(searching, cubes) >= farthest_wanted(searching) ||
        !ink_selection_touches(searching->selection, searching->score->surfaces, &bounds)) {
        return;
    }
    if (ink_cubes_count(cubes) == 1) {
        for (int facing = 0; facing < INK_FACINGS; facing++) {
            search_cell(searching, ink_key_make(cubes->min, facing));
        }
        return;
    }
    ink_cubes halves[2];
    ink_cubes_split(cubes, halves);
    const int nearer = distance_to(searching, &halves[1]) < distance_to(searching, &halves[0]);
    search_block(searching, &halves[nearer]);
    search_block(searching, &halves[!nearer]);
}

static bool search_painted(void *context, void *entry) {
    search *searching = context;
    const ink_brick *brick = entry;
    const ink_bounds cube = ink_cube_bounds(brick->key.cube);
    if (sqrt(ink_bounds_distance_squared(&cube, searching->from)) < farthest_wanted(searching)) {
        search_cell(searching, brick->key);
    }
    return true;
}

uint32_t ink_find_patches(const ink_score *score, const ink_selection *selection,
                          ink_owners_sought sought, ink_vector from, ink_found_patch *patches,
                          uint32_t capacity) {
    search searching = {score, selection, sought, from, patches, capacity, 0};
    const ink_cubes cubes = ink_cubes_touching(ink_selection_bounds(selection, score->surfaces));
    if (capacity == 0 || ink_cubes_count(&cubes) <= 0) {
        return 0;
    }
    if (sought.owned) {
        /* Bare ground may be endless, but the paint is not. */
        (void)ink_table_visit(&score->canvas->bricks, &cubes, search_painted, &searching);
    } else {
        search_block(&searching, &cubes);
    }
    return searching.count;
}
