/* Gives surfaces their berths and groups, and follows their moves. */
#include "surface/surfaces.h"

#include "base/error.h"

static ink_key berth_key(ink_vector point) {
    ink_key key = ink_key_at(point, 0);
    for (int axis = 0; axis < 3; axis++) {
        key.cube[axis] /= INK_BERTH_CELLS;
    }
    return key;
}

ink_body *ink_surfaces_berthed(const ink_surfaces *surfaces, ink_vector point) {
    const ink_keyed_slot *found = ink_table_find(&surfaces->berths, berth_key(point));
    return found ? &surfaces->bodies.items[found->slot] : NULL;
}

static size_t joint_bytes(const ink_form *form) {
    return form->joint_bounds.count * sizeof(ink_affine);
}

void ink_berth_free(ink_surfaces *surfaces, ink_berth *berth) {
    ink_release(surfaces->memory, berth->joints, joint_bytes(berth->form));
    ink_form_give_back(&surfaces->forms, surfaces->memory, berth->form);
    ink_release(surfaces->memory, berth, sizeof *berth);
}

static ink_affine in_grids(const ink_space *space, const ink_form *form, const ink_affine *move) {
    const double scale = form->to_rest.rows[0].at[0] * space->voxels_per_unit;
    return (ink_affine){
        {ink_scale(move->rows[0], scale), ink_scale(move->rows[1], scale),
         ink_scale(move->rows[2], scale)},
        ink_to_grid(space, ink_vec3_from(ink_affine_apply(move, form->to_rest.shift)))};
}

static bool reserve_berth(ink_surfaces *surfaces) {
    ink_memory *memory = surfaces->memory;
    return ink_table_reserve(&surfaces->berths, memory, 1) &&
           ink_table_reserve(&surfaces->groups, memory, 1) &&
           ink_box_tree_reserve(&surfaces->posed, memory) &&
           INK_RESERVE(memory, &surfaces->moved, surfaces->berths.count + 1);
}

ink_status ink_berth_make(ink_surfaces *surfaces, const ink_surface_desc *desc, ink_body *body,
                          ink_error *error) {
    ink_memory *memory = surfaces->memory;
    ink_form *form = NULL;
    INK_TRY(ink_form_take(&surfaces->forms, memory, surfaces->space, desc, &form, error));
    ink_berth *berth = reserve_berth(surfaces) ? ink_allocate(memory, sizeof *berth) : NULL;
    if (!berth) {
        ink_form_give_back(&surfaces->forms, memory, form);
        return INK_FAIL_MEMORY(error);
    }
    const ink_vector zero = {{0, 0, 0}};
    const ink_affine usual = ink_affine_scaling(form->scale, zero);
    *berth = (ink_berth){.form = form,
                         .joints = desc->skin ? ink_allocate(memory, joint_bytes(form)) : NULL,
                         .to_world = in_grids(surfaces->space, form, &usual),
                         .group = desc->group,
                         .max_radius = desc->flags & INK_SURFACE_MOVABLE ? desc->max_radius : 0};
    if (desc->skin && !berth->joints) {
        ink_berth_free(surfaces, berth);
        return INK_FAIL_MEMORY(error);
    }
    for (size_t joint = 0; berth->joints && joint < form->joint_bounds.count; joint++) {
        berth->joints[joint] = ink_affine_scaling(1, zero);
    }
    ink_berth_refit(berth, true);
    body->berth = berth;
    body->geometry = (ink_geometry){.bounds = form->geometry.bounds,
                                    .triangle_count = form->geometry.triangle_count,
                                    .hash = form->hash};
    return INK_OK;
}

void ink_berth_enter(ink_surfaces *surfaces, ink_body *body) {
    ink_berth *berth = body->berth;
    berth->center = ink_berth_center(body->key);
    body->geometry.bounds = ink_bounds_shift(body->geometry.bounds, berth->center);
    ink_table_put_slot(&surfaces->berths, berth_key(berth->center), body->slot);
    berth->leaf = ink_box_tree_add(&surfaces->posed, body->slot, &berth->bounds);
    berth->next_in_group = body->slot;
    const ink_key group = ink_key_of_number(berth->group);
    const ink_keyed_slot *member = ink_table_find(&surfaces->groups, group);
    if (member) {
        ink_berth *other = surfaces->bodies.items[member->slot].berth;
        berth->next_in_group = other->next_in_group;
        other->next_in_group = body->slot;
    } else if (berth->group != 0) {
        ink_table_put_slot(&surfaces->groups, group, body->slot);
    }
}

static void leave_group(ink_surfaces *surfaces, const ink_body *body) {
    const ink_berth *berth = body->berth;
    ink_keyed_slot *member = ink_table_find(&surfaces->groups, ink_key_of_number(berth->group));
    ink_berth *before = body->berth;
    while (before->next_in_group != body->slot) {
        before = surfaces->bodies.items[before->next_in_group].berth;
    }
    if (member && before == berth) {
        ink_table_remove(&surfaces->groups, member);
    } else if (member) {
        member->slot = before->next_in_group = berth->next_in_group;
    }
}

void ink_berth_leave(ink_surfaces *surfaces, const ink_body *body) {
    const ink_berth *berth = body->berth;
    leave_group(surfaces, body);
    ink_box_tree_remove(&surfaces->posed, berth->leaf);
    ink_table_discard(&surfaces->berths, berth_key(berth->center));
    for (size_t index = 0; berth->moved && index < surfaces->moved.count; index++) {
        if (surfaces->moved.items[index] == body->slot) {
            surfaces->moved.items[index] = surfaces->moved.items[--surfaces->moved.count];
        }
    }
}

double ink_group_radius(const ink_surfaces *surfaces, const ink_body *body) {
    const ink_berth *first = body->berth;
    const ink_body *bodies = surfaces->bodies.items;
    ink_bounds all = first->bounds;
    double largest = ink_berth_radius(first);
    for (const ink_berth *part = bodies[first->next_in_group].berth; part != first;
         part = bodies[part->next_in_group].berth) {
        all = ink_bounds_join(all, part->bounds);
        largest = ink_max(largest, ink_berth_radius(part));
    }
    return first->next_in_group == body->slot
               ? largest
               : ink_max(largest, ink_length(ink_subtract(all.max, all.min)) / 2);
}

static ink_vector corner_of(const ink_berth *berth, int which) {
    return ink_affine_apply(&berth->to_world, which == 0 ? berth->posed.min : berth->posed.max);
}

void ink_berth_tether(ink_berth *berth, double length) {
    for (int which = 0; which < 2 && berth->tether == 0; which++) {
        berth->tethered_at[which] = corner_of(berth, which);
    }
    berth->tether = berth->tether == 0 ? length : ink_min(berth->tether, length);
}

static void follow(ink_surfaces *surfaces, const ink_body *body, bool joints_changed) {
    ink_berth *berth = body->berth;
    ink_berth_refit(berth, joints_changed);
    ink_box_tree_move(&surfaces->posed, berth->leaf, &berth->bounds);
    for (int which = 0; which < 2 && berth->tether != 0; which++) {
        const ink_vector travel = ink_subtract(corner_of(berth, which), berth->tethered_at[which]);
        if (ink_length(travel) > berth->tether) {
            berth->tether = 0;
            surfaces->strays++;
        }
    }
    if ((body->flags & INK_SURFACE_SCATTER) && !berth->moved) {
        berth->moved = true;
        surfaces->moved.items[surfaces->moved.count++] = body->slot;
    }
}

ink_bounds ink_body_bounds_under(const ink_surfaces *surfaces, const ink_body *body,
                                 const ink_affine *move) {
    const ink_affine to_world = in_grids(surfaces->space, body->berth->form, move);
    return ink_affine_bounds(&to_world, &body->berth->posed);
}

void ink_body_move(ink_surfaces *surfaces, const ink_body *body, const ink_affine *move) {
    body->berth->to_world = in_grids(surfaces->space, body->berth->form, move);
    follow(surfaces, body, false);
}

void ink_body_pose(ink_surfaces *surfaces, const ink_body *body, const ink_transform *joints) {
    const ink_form *form = body->berth->form;
    for (size_t joint = 0; joint < form->joint_bounds.count; joint++) {
        const ink_affine given = ink_affine_from(&joints[joint]);
        const ink_affine moved = ink_affine_compose(&given, &form->to_rest);
        body->berth->joints[joint] = ink_affine_compose(&form->from_rest, &moved);
    }
    follow(surfaces, body, true);
}

ink_bounds ink_cell_in_world(const ink_surfaces *surfaces, ink_key key) {
    const ink_bounds cube = ink_cube_bounds(key.cube);
    const ink_body *body = ink_surfaces_of_cell(surfaces, key);
    if (!body) {
        return cube;
    }
    const ink_bounds local = ink_bounds_shift(cube, ink_scale(body->berth->center, -1));
    return body->berth->joints ? body->berth->bounds
                               : ink_affine_bounds(&body->berth->to_world, &local);
}

static ink_spot carry(ink_spot spot,
                      ink_foothold (*way)(const ink_berth *, uint32_t, ink_foothold)) {
    if (spot.body && spot.body->berth) {
        const ink_foothold carried =
            way(spot.body->berth, spot.number, (ink_foothold){spot.position, spot.normal});
        spot.position = carried.position;
        spot.normal = carried.normal;
    }
    return spot;
}

ink_spot ink_spot_to_canvas(ink_spot spot) {
    return carry(spot, ink_berth_unpose);
}

ink_spot ink_spot_to_world(ink_spot spot) {
    return carry(spot, ink_berth_pose);
}

static bool add_area(void *sum, const ink_face *face) {
    const ink_vector cross = ink_triangle_cross(&face->triangle);
    *(double *)sum += ink_length(ink_affine_normal(&face->body->berth->to_world, cross)) / 2;
    return true;
}

double ink_body_area(const ink_body *body) {
    const ink_stretch stretch =
        body->berth ? ink_affine_stretch(&body->berth->to_world) : (ink_stretch){1, 1};
    double sum = 0;
    if (!ink_stretch_is_even(stretch)) {
        (void)ink_body_visit_faces(body, &body->geometry.bounds, add_area, &sum);
        return sum;
    }
    for (size_t index = 0; index < body->slopes.count; index++) {
        sum += body->slopes.items[index].area;
    }
    return sum * stretch.least * stretch.most;
}
