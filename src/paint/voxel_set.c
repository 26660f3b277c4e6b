/* Shares out a cell's voxels among the faces in it. */
#include "paint/voxel_set.h"

#include "surface/reshape.h"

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

static survey survey_of(const ink_surfaces *surfaces, const ink_selection *selection, ink_key key) {
    survey cell = {.selection = selection, .key = key, .reach = ink_bin_reach(surfaces->space)};
    const ink_bounds around = ink_bounds_grow(ink_cube_bounds(key.cube), cell.reach);
    (void)ink_surfaces_visit_faces(surfaces, &around, claim_for_face, &cell);
    return cell;
}

static uint32_t unread_depths(const survey *cell) {
    uint32_t depths = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        const uint64_t read = cell->chosen.read.slices[depth] | cell->others.read.slices[depth];
        depths |= (uint32_t)(read == 0) << depth;
    }
    return depths;
}

static bool has_paint_in(const uint8_t *slice, uint64_t columns) {
    for (int place = 0; place < INK_SLICE; place++) {
        if (slice[place] != 0 && (columns >> place & 1)) {
            return true;
        }
    }
    return false;
}

/* Those of the depths where no hit could now land, and yet these columns hold paint of a layer that
 * is not local. */
static uint32_t stranded_depths(const ink_traces *traces, ink_key key, uint32_t depths,
                                uint64_t columns) {
    const ink_brick *brick = ink_canvas_find(traces->canvas, key);
    uint32_t painted = 0;
    for (depths &= brick ? brick->depths : 0; brick && depths;) {
        const int depth = ink_take_bit(&depths);
        for (uint32_t layers = brick->layers & ~traces->layers->local; layers;) {
            const size_t rank = (size_t)ink_bit_rank(brick->layers, ink_take_bit(&layers));
            const uint8_t *slice = ink_brick_slices(brick, depth) + rank * INK_SLICE;
            painted |= (uint32_t)has_paint_in(slice, columns) << depth;
        }
    }
    return painted ? painted & ~ink_bins_peek(traces->bins, key) : 0;
}

/* Whether a heightfield that is being destroyed may have left paint in the cell as it changed. */
static bool is_left_behind(const ink_surfaces *surfaces, const ink_selection *selection,
                           ink_key key, ink_sweep sweep) {
    const ink_bounds around =
        ink_bounds_grow(ink_cube_bounds(key.cube), ink_bin_reach(surfaces->space));
    bool left = false;
    for (uint32_t index = 0; sweep == INK_SWEEP_UNSHARED && index < selection->surface_count;
         index++) {
        const ink_body *body = ink_surfaces_find(surfaces, selection->surfaces[index]);
        left = left || (body && ink_body_was_reshaped(body, &around));
    }
    return left;
}

/* The columns that touch the cell which is a step of -1, 0 or 1 away along u and v. */
static uint64_t border_toward(int u, int v) {
    static const uint64_t ALONG_U[] = {0x0101010101010101U, UINT64_MAX, 0x8080808080808080U};
    static const uint64_t ALONG_V[] = {0x00000000000000FFU, UINT64_MAX, 0xFF00000000000000U};
    return ALONG_U[u + 1] & ALONG_V[v + 1];
}

/* Stranded paint across a side or corner is the sign that an unloaded surface runs on there. The
 * paint is all that is asked, since a save and a late joiner know nothing else of that surface. */
static bool runs_on(const ink_traces *traces, const survey *cell, int u, int v, ink_sweep sweep) {
    const ink_surfaces *surfaces = traces->bins->surfaces;
    const ink_key key = ink_key_step(cell->key, u, v, 0);
    if (traces->is_paged_out(traces->context, key)) {
        return true;
    }
    const uint32_t stranded = stranded_depths(traces, key, UINT8_MAX, border_toward(-u, -v));
    if (stranded == 0 || is_left_behind(surfaces, cell->selection, key, sweep)) {
        return false;
    }
    const survey beside = survey_of(surfaces, cell->selection, key);
    return (stranded & unread_depths(&beside)) != 0;
}

static uint64_t columns_of(const ink_voxel_set *set) {
    uint64_t columns = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        columns |= set->slices[depth];
    }
    return columns;
}

/* The columns that these pass as they move back by a step at a time, each until it is stopped. */
static uint64_t draw_inward(uint64_t line, int step, uint64_t stops) {
    uint64_t columns = 0;
    for (int count = 0; count < INK_CELL_SIDE; count++) {
        columns |= line;
        line = (step > 0 ? line >> step : line << -step) & ~stops;
    }
    return columns;
}

/* From each side and corner where an unloaded surface runs on, up to the edge of the chosen faces.
 * At its own corner, the cells at the sides also hold its neighbours, and so show no sign of it. */
static uint64_t columns_of_unloaded(const ink_traces *traces, const survey *cell, ink_sweep sweep) {
    const uint64_t under = columns_of(&cell->chosen.under);
    uint64_t columns = 0;
    for (int v = -1; v <= 1; v++) {
        for (int u = -1; u <= 1; u++) {
            const uint64_t border = border_toward(u, v);
            if ((u != 0 || v != 0) && !(border & under) && runs_on(traces, cell, u, v, sweep)) {
                columns |= draw_inward(draw_inward(border, u, under), INK_CELL_SIDE * v, under);
            }
        }
    }
    return columns;
}

/* The voxels that a sweep takes where no other face reads them. They are whole columns, so that
 * bricks can stay uniform, or whole slices, so that no paint is left in the air. */
static ink_voxel_set spare_voxels(const ink_traces *traces, const survey *cell, ink_sweep sweep) {
    uint64_t columns = columns_of(&cell->chosen.read);
    uint32_t kept = 0;
    if (is_left_behind(traces->bins->surfaces, cell->selection, cell->key, sweep)) {
        columns = UINT64_MAX;
    } else if (columns != 0 && sweep != INK_SWEEP_SURFACES) {
        const bool shared = !ink_key_is_berthed(cell->key);
        kept = shared ? stranded_depths(traces, cell->key, unread_depths(cell), UINT64_MAX) : 0;
        columns = shared ? ~columns_of_unloaded(traces, cell, sweep) : UINT64_MAX;
    }
    ink_voxel_set set;
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        set.slices[depth] = kept >> depth & 1 ? 0 : columns;
    }
    return set;
}

ink_voxel_set ink_voxels_of_faces(const ink_traces *traces, const ink_selection *selection,
                                  ink_key key, ink_sweep sweep) {
    const survey cell = survey_of(traces->bins->surfaces, selection, key);
    ink_voxel_set set = spare_voxels(traces, &cell, sweep);
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        const uint64_t foreign = cell.others.read.slices[depth];
        const uint64_t spare = set.slices[depth] & ~foreign;
        const uint64_t read = cell.chosen.read.slices[depth];
        const uint64_t under = cell.chosen.under.slices[depth];
        const uint64_t own = sweep == INK_SWEEP_UNSHARED
                                 ? under & ~foreign
                                 : under | (read & ~cell.others.under.slices[depth]);
        set.slices[depth] = own | spare;
    }
    return set;
}
