/* Shares out a cell's voxels among the faces in it. */
#include "paint/voxel_set.h"

ink_voxel_set ink_voxels_in_box(ink_key key, const ink_bounds *box) {
    /* A centre on the box's lower side is inside, so boxes that touch leave no gap. */
    const double nudge = 1e-6;
    const ink_vector corner = ink_cube_corner(key.cube);
    const ink_vector low = ink_to_facing(ink_subtract(box->min, corner), ink_key_facing(key));
    const ink_vector high = ink_to_facing(ink_subtract(box->max, corner), ink_key_facing(key));
    const uint64_t row = ink_depths_between(low.at[0] - nudge, high.at[0]);
    uint64_t slice = 0;
    for (uint32_t rows = ink_depths_between(low.at[1] - nudge, high.at[1]); rows;) {
        slice |= row << INK_CELL_SIDE * ink_take_bit(&rows);
    }
    ink_voxel_set set = {{0}};
    for (uint32_t depths = ink_depths_between(low.at[2] - 1, high.at[2] + 1); depths;) {
        set.slices[ink_take_bit(&depths)] = slice;
    }
    return set;
}

/* Whether a square round a point, seen along the depth axis, overlaps the triangle's edges. */
static bool within_edges(const ink_triangle *local, double winding, double u, double v,
                         double half_side) {
    for (int corner = 0; corner < 3; corner++) {
        const ink_vector start = local->corners[corner];
        const ink_vector edge = ink_subtract(local->corners[(corner + 1) % 3], start);
        const double side = edge.at[0] * (v - start.at[1]) - edge.at[1] * (u - start.at[0]);
        if (side * winding + half_side * (fabs(edge.at[0]) + fabs(edge.at[1])) <= 0) {
            return false;
        }
    }
    return true;
}

/* Adds the voxels within `across` of a face along u and v, and within `deep` along depth. */
static void add_face(ink_voxel_set *set, const ink_face *face, ink_key key, double across,
                     double deep) {
    const ink_triangle local = ink_triangle_in_cell(&face->triangle, key);
    const ink_vector normal = ink_to_facing(face->normal, ink_key_facing(key));
    const ink_bounds extent = ink_triangle_bounds(&local);
    const double spread = across * (fabs(normal.at[0]) + fabs(normal.at[1])) / fabs(normal.at[2]);
    const uint32_t all_columns =
        ink_depths_between(extent.min.at[0] - across, extent.max.at[0] + across);
    uint32_t rows = ink_depths_between(extent.min.at[1] - across, extent.max.at[1] + across);
    while (rows) {
        const int row = ink_take_bit(&rows);
        for (uint32_t columns = all_columns; columns;) {
            const int column = ink_take_bit(&columns);
            const ink_vector center = {{column + 0.5, row + 0.5, 0}};
            if (!within_edges(&local, normal.at[2] > 0 ? 1 : -1, center.at[0], center.at[1],
                              across)) {
                continue;
            }
            const double depth =
                ink_dot(ink_subtract(local.corners[0], center), normal) / normal.at[2];
            uint32_t depths = ink_depths_between(ink_max(depth - spread, extent.min.at[2]) - deep,
                                                 ink_min(depth + spread, extent.max.at[2]) + deep);
            while (depths) {
                set->slices[ink_take_bit(&depths)] |= (uint64_t)1 << (row * INK_CELL_SIDE + column);
            }
        }
    }
}

typedef struct claims {
    ink_voxel_set under; /* the faces pass through these */
    ink_voxel_set read;  /* queries near the faces read these */
} claims;

typedef struct survey {
    const ink_selection *selection;
    ink_key key;
    double reach;
    claims chosen, others;
} survey;

static bool claim_for_face(void *context, const ink_face *face) {
    const double nearly_half = 0.499; /* so that a face claims no voxel that it only borders */
    survey *cell = context;
    if (ink_near_facings(face->normal) >> ink_key_facing(cell->key) & 1) {
        claims *side =
            ink_selection_has_face(cell->selection, face) ? &cell->chosen : &cell->others;
        add_face(&side->under, face, cell->key, nearly_half, 1);
        add_face(&side->read, face, cell->key, cell->reach, cell->reach);
    }
    return true;
}

/* The voxels that an unloaded surface may read when it comes back. */
static ink_voxel_set kept_for_vacancies(const ink_surfaces *surfaces, const survey *cell) {
    const ink_bounds cube = ink_cube_bounds(cell->key.cube);
    ink_voxel_set kept = {{0}};
    for (size_t index = 0; index < surfaces->vacancies.count; index++) {
        const ink_bounds bounds =
            ink_bounds_grow(surfaces->vacancies.items[index].bounds, cell->reach);
        if (!ink_bounds_overlap(&bounds, &cube)) {
            continue;
        }
        const ink_voxel_set inside = ink_voxels_in_box(cell->key, &bounds);
        for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
            kept.slices[depth] |= inside.slices[depth];
        }
    }
    return kept;
}

ink_voxel_set ink_voxels_of_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                                  ink_key key, ink_sweep sweep) {
    survey cell = {.selection = selection, .key = key, .reach = ink_bin_reach(surfaces->space)};
    const ink_bounds around = ink_bounds_grow(ink_cube_bounds(key.cube), cell.reach);
    (void)ink_surfaces_visit_faces(surfaces, &around, claim_for_face, &cell);
    /* Whole columns are taken where nothing else needs them, so that bricks can stay uniform. */
    uint64_t columns = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        columns |= cell.chosen.read.slices[depth];
    }
    if (columns != 0 && sweep != INK_SWEEP_SURFACES) {
        columns = UINT64_MAX;
    }
    ink_voxel_set set = kept_for_vacancies(surfaces, &cell);
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        const uint64_t foreign = cell.others.read.slices[depth];
        const uint64_t spare = columns & ~set.slices[depth] & ~foreign;
        const uint64_t read = cell.chosen.read.slices[depth];
        const uint64_t under = cell.chosen.under.slices[depth];
        const uint64_t own = sweep == INK_SWEEP_UNSHARED
                                 ? under & ~foreign
                                 : under | (read & ~cell.others.under.slices[depth]);
        set.slices[depth] = own | spare;
    }
    return set;
}
