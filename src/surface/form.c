/* Chooses a mesh's grid, and finds or makes its form. */
#include "surface/form.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/hash.h"

enum { USUAL_SIDE = 64 }; /* voxels */

static uint64_t mix_vector(uint64_t hash, ink_vector value) {
    return ink_hash_bytes(&value, sizeof value, hash);
}

static ink_status survey_mesh(const ink_surface_desc *desc, ink_bounds *bounds, uint64_t *hash,
                              ink_error *error) {
    const ink_mesh *mesh = desc->mesh;
    INK_TRY(ink_mesh_check_layout(mesh, error));
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const ink_vector position =
            ink_add(ink_mesh_position(mesh, vertex), ink_vector_from(desc->origin));
        if (!isfinite(ink_dot(position, position))) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "vertex %u is not finite", vertex);
        }
        *hash = mix_vector(*hash, position);
    }
    for (size_t place = 0; place < 3 * (size_t)mesh->triangle_count; place++) {
        const uint32_t index = ink_mesh_index(mesh, place);
        INK_TRY(ink_mesh_check_index(mesh, place, error));
        *hash = ink_mix(*hash, index);
        *bounds = ink_bounds_join(*bounds, ink_bounds_at(ink_add(ink_mesh_position(mesh, index),
                                                                 ink_vector_from(desc->origin))));
    }
    const ink_skin *skin = desc->skin;
    if (skin) {
        const size_t count = (size_t)skin->influences * mesh->vertex_count;
        INK_TRY(ink_skin_check(skin, mesh->vertex_count, error));
        *hash =
            ink_hash_bytes(skin->joints, count * sizeof *skin->joints, *hash + skin->joint_count);
        *hash = ink_hash_bytes(skin->weights, count * sizeof *skin->weights, *hash);
    }
    return INK_OK;
}

/* `side` is in the world's voxels. */
static double choose_detail(const ink_space *space, double side, double asked_meters) {
    const double rounding = 1 + 1e-6;
    const double halfway = 1.4142; /* between two powers of two */
    const double most = asked_meters > 0 ? asked_meters * rounding
                                         : side * space->voxel_size / USUAL_SIDE * halfway;
    const double finest = asked_meters > 0 ? 0 : INK_FINEST_VOXEL_METERS;
    double detail = 1;
    while (space->voxel_size / detail > most && space->voxel_size / (2 * detail) >= finest) {
        detail *= 2;
    }
    return detail;
}

static void free_form(ink_memory *memory, ink_form *form) {
    ink_geometry_free(&form->geometry, memory);
    INK_FREE(memory, &form->slopes);
    INK_FREE(memory, &form->influences);
    INK_FREE(memory, &form->joint_bounds);
    INK_FREE(memory, &form->node_joints);
    ink_release(memory, form, sizeof *form);
}

static ink_status build(ink_form *form, ink_memory *memory, const ink_space *space,
                        const ink_surface_desc *desc, const ink_bounds *bounds, ink_error *error) {
    ink_space fine = *space;
    fine.voxels_per_unit *= form->detail * form->scale;
    fine.units_per_voxel /= form->detail * form->scale;
    /* Not a half: a mesh often lies on a round number, where noise in its scale would decide. */
    const double nearly_half = 0.4871;
    ink_vector anchor = ink_bounds_center(bounds);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t steps =
            ink_floor(anchor.at[axis] * fine.voxels_per_unit / INK_ANCHOR_STEP + nearly_half);
        form->grid.anchor[axis] = (int32_t)steps;
        anchor.at[axis] = (double)steps * INK_ANCHOR_STEP * fine.units_per_voxel;
    }
    form->grid.halvings = ink_lowest_bit((uint32_t)form->detail);
    form->grid.scale = (float)form->scale;
    form->from_rest = ink_affine_scaling(fine.voxels_per_unit,
                                         ink_to_grid(&fine, ink_vec3_from(ink_scale(anchor, -1))));
    form->to_rest = ink_affine_invert(&form->from_rest);
    INK_TRY(ink_geometry_from_mesh(
        &form->geometry, memory, &fine, desc->mesh,
        ink_vec3_from(ink_subtract(ink_vector_from(desc->origin), anchor)), error));
    return !desc->skin || ink_form_bind(form, memory, desc->skin) ? INK_OK : INK_FAIL_MEMORY(error);
}

static ink_status check_extent(const ink_space *space, const ink_bounds *bounds, double scale,
                               double voxels, ink_error *error) {
    if (ink_max(ink_largest_part(bounds->min), ink_largest_part(bounds->max)) * scale *
            space->voxels_per_unit >
        INK_GRID_LIMIT) {
        return INK_FAIL(error, INK_ERROR_LIMIT,
                        "the mesh is past the limit of %.0f from the origin",
                        INK_GRID_LIMIT * space->units_per_voxel);
    }
    if (voxels > INK_MAX_CANVAS_SIDE) {
        return INK_FAIL(error, INK_ERROR_LIMIT,
                        "a surface with its own canvas can be at most %d voxels long, and this is "
                        "%.0f: give it a larger voxel_size, or split it",
                        INK_MAX_CANVAS_SIDE, voxels);
    }
    return INK_OK;
}

ink_status ink_form_take(ink_table *forms, ink_memory *memory, const ink_space *space,
                         const ink_surface_desc *desc, ink_form **form, ink_error *error) {
    ink_bounds bounds = ink_bounds_empty();
    uint64_t hash = 0;
    INK_TRY(survey_mesh(desc, &bounds, &hash, error));
    const double side = ink_largest_part(ink_subtract(bounds.max, bounds.min)) * desc->scale *
                        space->voxels_per_unit;
    const double detail = choose_detail(space, side, desc->voxel_size);
    INK_TRY(check_extent(space, &bounds, desc->scale, side * detail, error));
    hash =
        mix_vector(hash, (ink_vector){{detail, desc->scale, desc->flags & INK_SURFACE_TWO_SIDED}});
    const ink_form_entry *known = ink_table_find(forms, ink_key_of_number(hash));
    if (known) {
        *form = known->form;
        known->form->users++;
        return INK_OK;
    }
    *form = ink_table_reserve(forms, memory, 1) ? ink_allocate(memory, sizeof **form) : NULL;
    if (!*form) {
        return INK_FAIL_MEMORY(error);
    }
    **form = (ink_form){.scale = desc->scale, .detail = detail, .hash = hash, .users = 1};
    const ink_status status = build(*form, memory, space, desc, &bounds, error);
    if (status != INK_OK) {
        free_form(memory, *form);
        return status;
    }
    ((ink_form_entry *)ink_table_insert(forms, ink_key_of_number(hash)))->form = *form;
    return INK_OK;
}

void ink_form_give_back(ink_table *forms, ink_memory *memory, ink_form *form) {
    form->last_key = 0;
    if (--form->users == 0) {
        ink_table_discard(forms, ink_key_of_number(form->hash));
        free_form(memory, form);
    }
}
