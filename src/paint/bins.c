/* Bins faces into the slices of a cube. */
#include "paint/bins.h"

#include "base/bits.h"

typedef struct binning {
    const ink_selection *selection;
    ink_vector corner;
    ink_bounds reach;
    uint8_t *depths;
} binning;

static bool bin_face(void *context, const ink_face *face) {
    const binning *bin = context;
    ink_polygon part;
    if ((bin->selection && !ink_selection_has_face(bin->selection, face)) ||
        !ink_triangle_clip(&face->triangle, &bin->reach, &part)) {
        return true;
    }
    const double reach = bin->corner.at[0] + 0.5 - bin->reach.min.at[0];
    const ink_bounds extent = ink_polygon_bounds(&part);
    for (uint32_t facings = ink_near_facings(face->normal); facings;) {
        const int facing = ink_take_bit(&facings);
        const int axis = ink_depth_axis(facing);
        bin->depths[facing] |=
            ink_depths_between(extent.min.at[axis] - bin->corner.at[axis] - reach,
                               extent.max.at[axis] - bin->corner.at[axis] + reach);
    }
    return true;
}

void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]) {
    /* The outermost voxel centres are half a voxel inside the cube. */
    const ink_bounds bounds = ink_cube_bounds(cube);
    binning bin = {selection, bounds.min,
                   ink_bounds_grow(bounds, ink_bin_reach(surfaces->space) - 0.5), depths};
    memset(depths, 0, INK_FACINGS);
    (void)ink_surfaces_visit_faces(surfaces, &bin.reach, bin_face, &bin);
}

const ink_bin *ink_bins_get(ink_bins *bins, const int32_t cube[3]) {
    const ink_key key = ink_key_make(cube, 0);
    ink_bin *bin = ink_table_find(&bins->cubes, key);
    if (!bin) {
        if (!ink_table_reserve(&bins->cubes, bins->memory, 1)) {
            return NULL;
        }
        bin = ink_table_insert(&bins->cubes, key);
    }
    if (!bin->known) {
        ink_bin_faces(bins->surfaces, NULL, cube, bin->depths);
        bin->known = true;
    }
    return bin;
}

static bool forget(void *context, void *entry) {
    (void)context;
    ((ink_bin *)entry)->known = false;
    return true;
}

void ink_bins_forget(ink_bins *bins, const ink_bounds *bounds) {
    const double reach = ink_bin_reach(bins->surfaces->space);
    const ink_cubes cubes = ink_cubes_touching(ink_bounds_grow(*bounds, reach));
    (void)ink_table_visit(&bins->cubes, &cubes, forget, NULL);
}
