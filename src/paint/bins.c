/* Bins faces into the slices of a cube. */
#include "paint/bins.h"

#include "base/bits.h"

typedef struct binning {
    const ink_selection *selection;
    ink_vector corner;
    double reach;
    ink_bounds around;
    uint8_t *depths;
} binning;

static bool bin_face(void *context, const ink_face *face) {
    const binning *bin = context;
    ink_polygon part;
    if ((bin->selection && !ink_selection_has_face(bin->selection, face)) ||
        !ink_triangle_clip(&face->triangle, &bin->around, &part)) {
        return true;
    }
    const ink_bounds extent = ink_bounds_grow(ink_polygon_bounds(&part), bin->reach);
    for (uint32_t facings = ink_near_facings(face->normal); facings;) {
        const int facing = ink_take_bit(&facings);
        const int axis = ink_depth_axis(facing);
        bin->depths[facing] |= ink_depths_between(extent.min.at[axis] - bin->corner.at[axis],
                                                  extent.max.at[axis] - bin->corner.at[axis]);
    }
    return true;
}

void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]) {
    /* The outermost voxel centres are half a voxel inside the cube. */
    const ink_bounds bounds = ink_cube_bounds(cube);
    const double reach = ink_bin_reach(surfaces->space);
    binning bin = {selection, bounds.min, reach, ink_bounds_grow(bounds, reach - 0.5), depths};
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
