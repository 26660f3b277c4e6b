/* Bins faces into the slices of a cube. */
#include "paint/bins.h"

#include "base/bits.h"

typedef struct binning {
    const ink_selection *selection;
    ink_vector middle; /* of the cube */
    double margin;
    ink_bounds around;
    uint8_t *depths;
} binning;

/* A point reads the voxels whose centres are within one of it along each axis. So from the middle
 * of a slice, its readers lie up to this far along u and v, and up to one along depth. */
static const double READ_SIDE = (INK_CELL_SIDE + 1) / 2.0;

/* The depths with readers within the margin both of a face's plane and of the box round its part.
 * All is in the facing's axes, from the cube's middle. */
static uint32_t depths_near(ink_bounds part, ink_vector normal, double height, double margin) {
    double room = margin * margin;
    for (int way = 0; way < 2; way++) {
        const double gap = ink_max(ink_max(part.min.at[way], -part.max.at[way]) - READ_SIDE, 0);
        room -= gap * gap;
    }
    if (room < 0) {
        return 0;
    }
    const double swing = (fabs(normal.at[0]) + fabs(normal.at[1])) * READ_SIDE + margin;
    const double crossing = height / normal.at[2];
    const double low = ink_max(part.min.at[2] - sqrt(room), crossing - swing / fabs(normal.at[2]));
    const double high = ink_min(part.max.at[2] + sqrt(room), crossing + swing / fabs(normal.at[2]));
    return ink_depths_between(low - 1 + INK_CELL_SIDE / 2.0, high + 1 + INK_CELL_SIDE / 2.0);
}

static bool bin_face(void *context, const ink_face *face) {
    const binning *bin = context;
    ink_polygon part;
    if ((bin->selection && !ink_selection_has_face(bin->selection, face)) ||
        !ink_triangle_clip(&face->triangle, &bin->around, &part)) {
        return true;
    }
    const ink_bounds extent = ink_polygon_bounds(&part);
    const double height = ink_dot(ink_subtract(part.corners[0], bin->middle), face->normal);
    for (uint32_t facings = ink_near_facings(face->normal); facings;) {
        const int facing = ink_take_bit(&facings);
        const ink_bounds local = {ink_to_facing(ink_subtract(extent.min, bin->middle), facing),
                                  ink_to_facing(ink_subtract(extent.max, bin->middle), facing)};
        bin->depths[facing] |=
            (uint8_t)depths_near(local, ink_to_facing(face->normal, facing), height, bin->margin);
    }
    return true;
}

void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]) {
    /* The outermost voxel centres are half a voxel inside the cube. */
    const ink_bounds bounds = ink_cube_bounds(cube);
    const double reach = ink_bin_reach(surfaces->space);
    binning bin = {selection, ink_bounds_center(&bounds), surfaces->space->margin,
                   ink_bounds_grow(bounds, reach - 0.5), depths};
    memset(depths, 0, INK_FACINGS);
    (void)ink_surfaces_visit_faces(surfaces, &bin.around, bin_face, &bin);
}

static bool forget(void *context, void *entry) {
    (void)context;
    ink_bin *bin = entry;
    memset(bin->depths, INK_UNBINNED, sizeof bin->depths);
    return true;
}

ink_bin *ink_bins_add(ink_bins *bins, ink_key key) {
    if (!ink_table_reserve(&bins->table, bins->memory, 1)) {
        return NULL;
    }
    ink_bin *bin = ink_table_insert(&bins->table, key);
    (void)forget(NULL, bin);
    return bin;
}

uint32_t ink_bins_peek(const ink_bins *bins, ink_key key) {
    const int32_t *cube = key.cube;
    const int32_t pair[3] = {ink_pair_of(cube[0]), ink_pair_of(cube[1]), ink_pair_of(cube[2])};
    const ink_bin *bin = ink_table_find(&bins->table, ink_key_make(pair, 0));
    const int corner = (cube[0] & 1) | (cube[1] & 1) << 1 | (cube[2] & 1) << 2;
    if (bin && bin->depths[corner][0] != INK_UNBINNED) {
        return bin->depths[corner][ink_key_facing(key)];
    }
    uint8_t depths[INK_FACINGS];
    ink_bin_faces(bins->surfaces, NULL, cube, depths);
    return depths[ink_key_facing(key)];
}

void ink_bins_forget(ink_bins *bins, const ink_bounds *bounds) {
    const double reach = ink_bin_reach(bins->surfaces->space);
    const ink_cubes cubes = ink_cubes_touching(ink_bounds_grow(*bounds, reach));
    const ink_cubes pairs = ink_pairs_of(&cubes);
    (void)ink_table_visit(&bins->table, &pairs, forget, NULL);
}
