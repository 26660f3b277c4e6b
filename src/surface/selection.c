/* Decides what a scope holds. */
#include "surface/selection.h"

#include "base/angle.h"

ink_selection ink_selection_of_all(const ink_space *space) {
    return (ink_selection){.box = ink_bounds_all(),
                           .max_slope = INK_SLOPES - 1,
                           .up_axis = space->up_axis,
                           .axis = INK_NONE};
}

ink_selection ink_selection_with_roll(const ink_selection *selection, const ink_surfaces *surfaces,
                                      ink_roll *roll) {
    ink_selection rolled = *selection;
    if (selection->surface_count < 2) {
        return rolled;
    }
    const size_t slots = surfaces->bodies.count;
    memset(roll->bits, 0, slots < INK_ROLL_SLOTS ? slots / 8 + 1 : sizeof roll->bits);
    for (uint32_t index = 0; index < selection->surface_count; index++) {
        const ink_body *body = ink_surfaces_find(surfaces, selection->surfaces[index]);
        if (body && body->slot < INK_ROLL_SLOTS) {
            roll->bits[body->slot / 8] |= (uint8_t)(1U << body->slot % 8);
        }
    }
    rolled.roll = roll;
    return rolled;
}

bool ink_selection_names_bodies(const ink_selection *selection) {
    return selection->surface_count > 0 || selection->tag;
}

bool ink_selection_limits_slope(const ink_selection *selection) {
    return selection->min_slope > 0 || selection->max_slope < INK_SLOPES - 1;
}

bool ink_selection_spares(const ink_selection *selection, const ink_body *body) {
    size_t low = 0;
    for (size_t high = selection->spared_count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool later = selection->spared[middle] < body->key;
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    return low < selection->spared_count && selection->spared[low] == body->key;
}

static bool lists(const ink_selection *selection, const ink_body *body) {
    if (selection->roll && body->slot < INK_ROLL_SLOTS) {
        return selection->roll->bits[body->slot / 8] >> body->slot % 8 & 1;
    }
    bool listed = false;
    for (uint32_t index = 0; index < selection->surface_count && !listed; index++) {
        listed = selection->surfaces[index] == ink_body_handle(body);
    }
    return listed;
}

static bool picks(const ink_selection *selection, const ink_body *body) {
    if (!body->live || (selection->scoring_only && (body->flags & INK_SURFACE_NOT_SCORING)) ||
        (selection->showing_any && !(selection->showing_any & body->layer_mask))) {
        return false;
    }
    return (selection->surface_count == 0 || lists(selection, body)) &&
           (!selection->tag || ink_tags_have(&body->tags, selection->tag)) &&
           !ink_selection_spares(selection, body);
}

bool ink_selection_has_body(const ink_selection *selection, const ink_body *body) {
    return (body->berth ? body : NULL) == selection->berthed && picks(selection, body);
}

typedef struct box_carrier {
    const ink_bounds *box;
    ink_bounds at_rest;
} box_carrier;

static bool carry_boxed_part(void *context, const ink_face *face) {
    box_carrier *carrier = context;
    ink_polygon part;
    const int corners = ink_triangle_clip(&face->triangle, carrier->box, &part) ? part.count : 0;
    for (int corner = 0; corner < corners; corner++) {
        const ink_foothold rest = ink_berth_unpose(
            face->body->berth, face->number, (ink_foothold){part.corners[corner], face->normal});
        carrier->at_rest = ink_bounds_join(carrier->at_rest, ink_bounds_at(rest.position));
    }
    return true;
}

/* Round the faces at rest that the box holds now. Where they end, it takes the paint beyond. */
static ink_bounds box_in_berth(const ink_body *body, const ink_bounds *box, const ink_bounds *all) {
    const double rounding = 1e-3;
    box_carrier carrier = {box, ink_bounds_empty()};
    (void)ink_body_visit_posed(body, box, carry_boxed_part, &carrier);
    ink_bounds found = ink_bounds_grow(carrier.at_rest, rounding);
    for (int axis = 0; axis < 3; axis++) {
        if (found.min.at[axis] <= body->geometry.bounds.min.at[axis]) {
            found.min.at[axis] = all->min.at[axis];
        }
        if (found.max.at[axis] >= body->geometry.bounds.max.at[axis]) {
            found.max.at[axis] = all->max.at[axis];
        }
    }
    return found;
}

/* Whether the world's axes are not its own, in any order. */
static bool is_turned(const ink_affine *map) {
    int factors = 0;
    for (int index = 0; index < 3 * 3; index++) {
        factors += map->rows[index / 3].at[index % 3] != 0;
    }
    return factors > 3;
}

static void narrow_to(ink_selection *part, const ink_body *body) {
    part->berthed = body;
    part->surface_count = 0;
    part->tag = NULL;
    part->box = ink_bounds_grow(body->geometry.bounds, 2 * INK_CELL_SIDE);
}

static bool take_share(const ink_surfaces *surfaces, const ink_berth_share *share,
                       ink_selection *part) {
    const ink_body *body = ink_surfaces_keyed(surfaces, share->key);
    if (!body || !body->berth) {
        return false;
    }
    narrow_to(part, body);
    part->boxed = share->boxed;
    part->to_world = share->turned ? &share->to_world : NULL;
    part->box = share->boxed ? ink_bounds_meet(part->box, share->box) : part->box;
    return true;
}

static bool take_body(const ink_selection *whole, const ink_body *body, ink_selection *part) {
    if (!body->berth || !picks(whole, body)) {
        return false;
    }
    narrow_to(part, body);
    part->boxed = !ink_bounds_contain(&whole->box, &body->berth->bounds);
    part->box = part->boxed ? box_in_berth(body, &whole->box, &part->box) : part->box;
    const bool turned = part->boxed && !body->berth->joints && is_turned(&body->berth->to_world);
    part->to_world = turned ? &body->berth->to_world : NULL;
    return true;
}

bool ink_selection_next(const ink_selection *whole, const ink_surfaces *surfaces, size_t *cursor,
                        ink_selection *part) {
    *part = *whole;
    part->world_box = &whole->box;
    const bool first = *cursor == 0;
    *cursor += first;
    if (first && !whole->spares_shared) {
        part->box.max.at[0] = ink_min(part->box.max.at[0], INK_GRID_LIMIT + 2 * INK_CELL_SIDE);
        return true;
    }
    const size_t count = whole->settled ? whole->share_count : surfaces->bodies.count;
    while (surfaces->berths.count > 0 && *cursor <= count) {
        const size_t index = (*cursor)++ - 1;
        const bool taken = whole->settled ? take_share(surfaces, &whole->shares[index], part)
                                          : take_body(whole, &surfaces->bodies.items[index], part);
        if (taken && !ink_bounds_is_empty(&part->box)) {
            return true;
        }
    }
    return false;
}

/* The slots that a part may hold. */
static size_t first_slot(const ink_selection *selection) {
    return selection->berthed ? selection->berthed->slot : 0;
}

static size_t end_slot(const ink_selection *selection, const ink_surfaces *surfaces) {
    return selection->berthed ? selection->berthed->slot + (size_t)1 : surfaces->bodies.count;
}

bool ink_selection_has_face(const ink_selection *selection, const ink_face *face) {
    return ink_selection_has_body(selection, face->body) &&
           (!ink_selection_limits_slope(selection) ||
            ink_selection_has_slope(selection, ink_whole_slope(face->normal, selection->up_axis)));
}

typedef struct touch_test {
    const ink_selection *selection;
    const ink_bounds *bounds;
} touch_test;

static bool face_is_elsewhere(void *context, const ink_face *face) {
    const touch_test *test = context;
    ink_polygon part;
    return !ink_selection_has_face(test->selection, face) ||
           !ink_triangle_clip(&face->triangle, test->bounds, &part);
}

static bool body_is_elsewhere(void *context, const ink_body *body) {
    const touch_test *test = context;
    return !ink_selection_has_body(test->selection, body) ||
           ink_body_visit_faces(body, test->bounds, face_is_elsewhere, context);
}

bool ink_selection_touches(const ink_selection *selection, const ink_surfaces *surfaces,
                           const ink_bounds *bounds) {
    return !ink_surfaces_visit(surfaces, bounds, body_is_elsewhere,
                               &(touch_test){selection, bounds});
}

ink_slant ink_selection_slant(const ink_selection *selection) {
    return ink_slant_make(selection->berthed->berth->center, selection->to_world,
                          selection->world_box);
}

bool ink_selection_contains(const ink_selection *selection, const ink_bounds *bounds) {
    const bool contained = ink_bounds_contain(&selection->box, bounds);
    if (!contained || !selection->to_world) {
        return contained;
    }
    const ink_slant slant = ink_selection_slant(selection);
    return ink_slant_contains(&slant, bounds);
}

bool ink_selection_clip(const ink_selection *selection, const ink_triangle *triangle,
                        ink_polygon *part) {
    const bool met = ink_triangle_clip(triangle, &selection->box, part);
    if (!met || !selection->to_world) {
        return met;
    }
    const ink_slant slant = ink_selection_slant(selection);
    return ink_slant_clip(&slant, part);
}

ink_bounds ink_selection_bounds(const ink_selection *selection, const ink_surfaces *surfaces) {
    ink_bounds bounds = ink_bounds_empty();
    for (size_t slot = first_slot(selection); slot < end_slot(selection, surfaces); slot++) {
        const ink_body *body = &surfaces->bodies.items[slot];
        if (ink_selection_has_body(selection, body)) {
            bounds = ink_bounds_join(bounds, body->geometry.bounds);
        }
    }
    return ink_bounds_meet(bounds, selection->box);
}

typedef struct boxed_area {
    const ink_selection *selection;
    double area;
} boxed_area;

static bool add_boxed_part(void *context, const ink_face *face) {
    boxed_area *sum = context;
    ink_polygon part;
    ink_vector center;
    if (ink_selection_has_face(sum->selection, face) &&
        ink_selection_clip(sum->selection, &face->triangle, &part)) {
        sum->area += ink_polygon_measure(&part, face->normal, &center);
    }
    return true;
}

double ink_selection_area(const ink_selection *selection, const ink_surfaces *surfaces) {
    boxed_area sum = {selection, 0};
    for (size_t slot = first_slot(selection); slot < end_slot(selection, surfaces); slot++) {
        const ink_body *body = &surfaces->bodies.items[slot];
        if (!ink_selection_has_body(selection, body)) {
            continue;
        }
        if (!ink_selection_contains(selection, &body->geometry.bounds)) {
            (void)ink_body_visit_faces(body, &selection->box, add_boxed_part, &sum);
            continue;
        }
        for (size_t index = 0; index < body->slopes.count; index++) {
            if (ink_selection_has_slope(selection, body->slopes.items[index].slope)) {
                sum.area += body->slopes.items[index].area;
            }
        }
    }
    return sum.area;
}
