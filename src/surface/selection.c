/* Decides what a scope holds. */
#include "surface/selection.h"

#include "base/angle.h"

ink_selection ink_selection_of_all(const ink_space *space) {
    const ink_bounds nothing = ink_bounds_empty();
    return (ink_selection){
        .box = {nothing.max, nothing.min}, .max_slope = INK_SLOPES - 1, .up_axis = space->up_axis};
}

bool ink_selection_names_bodies(const ink_selection *selection) {
    return selection->surface_count > 0 || selection->tag;
}

bool ink_selection_limits_slope(const ink_selection *selection) {
    return selection->min_slope > 0 || selection->max_slope < INK_SLOPES - 1;
}

bool ink_selection_has_body(const ink_selection *selection, const ink_body *body) {
    if (!body->live || (selection->scoring_only && (body->flags & INK_SURFACE_NOT_SCORING))) {
        return false;
    }
    bool listed = selection->surface_count == 0;
    for (uint32_t index = 0; index < selection->surface_count && !listed; index++) {
        listed = selection->surfaces[index] == ink_body_handle(body);
    }
    return listed && (!selection->tag || ink_tags_have(&body->tags, selection->tag));
}

bool ink_selection_has_face(const ink_selection *selection, const ink_face *face) {
    return ink_selection_has_body(selection, face->body) &&
           (!ink_selection_limits_slope(selection) ||
            ink_selection_has_slope(selection, ink_whole_slope(face->normal, selection->up_axis)));
}

ink_bounds ink_selection_bounds(const ink_selection *selection, const ink_surfaces *surfaces) {
    ink_bounds bounds = ink_bounds_empty();
    for (size_t slot = 0; slot < surfaces->bodies.count; slot++) {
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
        ink_triangle_clip(&face->triangle, &sum->selection->box, &part)) {
        sum->area += ink_polygon_measure(&part, face->normal, &center);
    }
    return true;
}

double ink_selection_area(const ink_selection *selection, const ink_surfaces *surfaces) {
    boxed_area sum = {selection, 0};
    for (size_t slot = 0; slot < surfaces->bodies.count; slot++) {
        const ink_body *body = &surfaces->bodies.items[slot];
        if (!ink_selection_has_body(selection, body)) {
            continue;
        }
        if (!ink_bounds_contain(&selection->box, &body->geometry.bounds)) {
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
