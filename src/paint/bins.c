/* Bins faces into the slices of a cube. */
#include "paint/bins.h"

#include "base/bits.h"

typedef struct binning {
    const ink_selection *selection;
    const ink_space *space;
    int32_t first[3];
    int count; /* of cubes: one, or a pair each way */
    ink_bounds arounds[INK_BIN_CUBES];
    uint8_t depths[INK_BIN_CUBES][INK_FACINGS]; /* x runs fastest */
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

static void cube_at(const binning *bin, int corner, int32_t cube[3]) {
    for (int axis = 0; axis < 3; axis++) {
        cube[axis] = bin->first[axis] + (corner >> axis & 1);
    }
}

static void bin_in_cube(binning *bin, const ink_face *face, int corner) {
    ink_polygon part;
    if (!ink_triangle_clip(&face->triangle, &bin->arounds[corner], &part)) {
        return;
    }
    int32_t cube[3];
    cube_at(bin, corner, cube);
    const ink_bounds bounds = ink_cube_bounds(cube);
    const ink_vector middle = ink_bounds_center(&bounds);
    const ink_bounds extent = ink_polygon_bounds(&part);
    const double height = ink_dot(ink_subtract(part.corners[0], middle), face->normal);
    for (uint32_t facings = ink_near_facings(face->normal); facings;) {
        const int facing = ink_take_bit(&facings);
        const ink_bounds local = {ink_to_facing(ink_subtract(extent.min, middle), facing),
                                  ink_to_facing(ink_subtract(extent.max, middle), facing)};
        bin->depths[corner][facing] |= (uint8_t)depths_near(
            local, ink_to_facing(face->normal, facing), height, bin->space->margin);
    }
}

static bool bin_face(void *context, const ink_face *face) {
    static const uint8_t LOWER_CORNERS[3] = {0x55, 0x33, 0x0F};
    binning *bin = context;
    if (bin->selection && !ink_selection_has_face(bin->selection, face)) {
        return true;
    }
    const ink_bounds extent = ink_triangle_bounds(&face->triangle);
    uint32_t corners = (1U << bin->count) - 1;
    for (int axis = 0; axis < 3; axis++) {
        const bool lower = extent.min.at[axis] <= bin->arounds[0].max.at[axis];
        const bool upper = extent.max.at[axis] >= bin->arounds[bin->count - 1].min.at[axis];
        corners &= lower * LOWER_CORNERS[axis] | upper * (uint8_t)~LOWER_CORNERS[axis];
    }
    while (corners) {
        bin_in_cube(bin, face, ink_take_bit(&corners));
    }
    return true;
}

static void bin_cubes(binning *bin, const ink_surfaces *surfaces) {
    for (int corner = 0; corner < bin->count; corner++) {
        int32_t cube[3];
        cube_at(bin, corner, cube);
        /* The outermost voxel centres are half a voxel inside the cube. */
        bin->arounds[corner] =
            ink_bounds_grow(ink_cube_bounds(cube), ink_bin_reach(bin->space) - 0.5);
    }
    const ink_bounds around = ink_bounds_join(bin->arounds[0], bin->arounds[bin->count - 1]);
    (void)ink_surfaces_visit_faces(surfaces, &around, bin_face, bin);
}

void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]) {
    binning bin = {.selection = selection,
                   .space = surfaces->space,
                   .first = {cube[0], cube[1], cube[2]},
                   .count = 1};
    bin_cubes(&bin, surfaces);
    memcpy(depths, bin.depths[0], INK_FACINGS);
}

/* Where a cube's byte starts in its bin's depths for a facing. */
static int shift_of(const int32_t cube[3], int facing) {
    return 8 * ((cube[ink_depth_axis(facing)] & 1) | (cube[ink_u_axis(facing)] & 1) << 1 |
                (cube[ink_v_axis(facing)] & 1) << 2);
}

const ink_bin *ink_bins_make(ink_bins *bins, ink_key pair) {
    if (!ink_table_reserve(&bins->table, bins->memory, 1)) {
        return NULL;
    }
    binning work = {.space = bins->surfaces->space,
                    .first = {2 * pair.cube[0], 2 * pair.cube[1], 2 * pair.cube[2]},
                    .count = INK_BIN_CUBES};
    bin_cubes(&work, bins->surfaces);
    ink_bin *bin = ink_table_insert(&bins->table, pair);
    memset(bin->depths, 0, sizeof bin->depths);
    for (int corner = 0; corner < INK_BIN_CUBES; corner++) {
        int32_t cube[3];
        cube_at(&work, corner, cube);
        for (int facing = 0; facing < INK_FACINGS; facing++) {
            bin->depths[facing] |= (uint64_t)work.depths[corner][facing] << shift_of(cube, facing);
        }
    }
    return bin;
}

uint32_t ink_bins_peek(const ink_bins *bins, ink_key key) {
    const int32_t *cube = key.cube;
    const int facing = ink_key_facing(key);
    const int32_t pair[3] = {ink_pair_of(cube[0]), ink_pair_of(cube[1]), ink_pair_of(cube[2])};
    const ink_bin *bin = ink_table_find(&bins->table, ink_key_make(pair, 0));
    if (bin && bin->depths[0] != INK_UNBINNED) {
        return (uint8_t)(bin->depths[facing] >> shift_of(cube, facing));
    }
    uint8_t depths[INK_FACINGS];
    ink_bin_faces(bins->surfaces, NULL, cube, depths);
    return depths[facing];
}

static bool forget(void *context, void *entry) {
    (void)context;
    ((ink_bin *)entry)->depths[0] = INK_UNBINNED;
    return true;
}

void ink_bins_forget(ink_bins *bins, const ink_bounds *bounds) {
    const double reach = ink_bin_reach(bins->surfaces->space);
    const ink_cubes cubes = ink_cubes_touching(ink_bounds_grow(*bounds, reach));
    const ink_cubes pairs = ink_pairs_of(&cubes);
    (void)ink_table_visit(&bins->table, &pairs, forget, NULL);
    bins->version++;
}
