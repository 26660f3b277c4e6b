/* Carries triangles and points between a berth and the world. */
#include "surface/berth.h"

/* In the form's voxels. It covers the rounding of weights and boxes. */
static const double SLACK = 0.01;

static ink_bounds in_world(const ink_berth *berth, ink_bounds posed) {
    posed = ink_bounds_grow(posed, SLACK);
    return ink_affine_bounds(&berth->to_world, &posed);
}

static void survey_joints(ink_berth *berth) {
    const ink_form *form = berth->form;
    bool first = true;
    berth->skin_differs = false;
    for (size_t joint = 0; joint < form->joint_bounds.count; joint++) {
        if (!ink_bounds_is_empty(&form->joint_bounds.items[joint])) {
            const bool mirrors = ink_affine_determinant(&berth->joints[joint]) < 0;
            berth->skin_mirrors = first ? mirrors : berth->skin_mirrors;
            berth->skin_differs |= mirrors != berth->skin_mirrors;
            first = false;
        }
    }
}

void ink_berth_refit(ink_berth *berth, bool joints_changed) {
    if (joints_changed) {
        berth->posed = ink_form_posed(berth->form, berth->joints);
        survey_joints(berth);
    }
    berth->bounds = ink_affine_bounds(&berth->to_world, &berth->posed);
    berth->mirrored = (ink_affine_determinant(&berth->to_world) < 0) != berth->skin_mirrors;
}

double ink_berth_radius(const ink_berth *berth) {
    const ink_bounds *bounds = &berth->form->geometry.bounds;
    double longest = 0;
    for (int flipped = 0; flipped <= 3; flipped++) {
        ink_vector diagonal = ink_subtract(bounds->max, bounds->min);
        diagonal.at[flipped % 3] *= flipped < 3 ? -1 : 1;
        longest = ink_max(longest, ink_length(ink_affine_turn(&berth->to_world, diagonal)));
    }
    return longest / 2;
}

static const uint32_t *vertices_of(const ink_berth *berth, uint32_t triangle) {
    return berth->form->geometry.indices.items + 3 * (size_t)triangle;
}

static const ink_affine *heaviest_joint(const ink_berth *berth, uint32_t vertex) {
    const ink_form *form = berth->form;
    const ink_influence *first = form->influences.items + (size_t)vertex * form->influence_count;
    const ink_influence *heaviest = first;
    for (const ink_influence *other = first; other < first + form->influence_count; other++) {
        heaviest = other->weight > heaviest->weight ? other : heaviest;
    }
    return &berth->joints[heaviest->joint];
}

/* Where joints disagree, a triangle goes by the heaviest one of its first corner. */
static bool joints_mirror(const ink_berth *berth, uint32_t triangle) {
    return berth->skin_differs
               ? ink_affine_determinant(heaviest_joint(berth, vertices_of(berth, triangle)[0])) < 0
               : berth->skin_mirrors;
}

static bool is_mirrored(const ink_berth *berth, uint32_t triangle) {
    return berth->mirrored != (joints_mirror(berth, triangle) != berth->skin_mirrors);
}

/* Its corners are in the order that they have at rest. */
static ink_triangle posed_triangle(const ink_berth *berth, uint32_t number) {
    ink_triangle triangle;
    for (int corner = 0; corner < 3; corner++) {
        triangle.corners[corner] = ink_affine_apply(
            &berth->to_world,
            ink_vertex_posed(berth->form, berth->joints, vertices_of(berth, number)[corner]));
    }
    return triangle;
}

typedef struct posed_search {
    const ink_berth *berth;
    ink_reach reach;
    ink_triangle_visitor visitor;
    void *context;
} posed_search;

static bool visit_triangle(const posed_search *search, uint32_t number) {
    const ink_triangle posed = posed_triangle(search->berth, number);
    const int second = is_mirrored(search->berth, number) ? 2 : 1;
    const ink_triangle triangle = {
        {posed.corners[0], posed.corners[second], posed.corners[3 - second]}};
    const ink_bounds extent = ink_triangle_bounds(&triangle);
    return (search->reach.bounds && !ink_bounds_overlap(&extent, search->reach.bounds)) ||
           ink_length(ink_triangle_cross(&triangle)) == 0 ||
           search->visitor(search->context, &triangle, number);
}

static bool visit_node(const posed_search *search, uint32_t index) {
    const ink_berth *berth = search->berth;
    const ink_bvh *bvh = &berth->form->geometry.bvh;
    const ink_bvh_node *node = &bvh->nodes.items[index];
    const ink_bounds bounds = in_world(berth, ink_node_posed(berth->form, berth->joints, index));
    if (!ink_reach_meets(search->reach, &bounds)) {
        return true;
    }
    for (uint32_t item = node->first; item < node->first + node->count; item++) {
        if (!visit_triangle(search, bvh->items.items[item])) {
            return false;
        }
    }
    return node->count > 0 ||
           (visit_node(search, node->first) && visit_node(search, node->first + 1));
}

bool ink_berth_visit_posed(const ink_berth *berth, ink_reach reach, ink_triangle_visitor visitor,
                           void *context) {
    return berth->form->geometry.bvh.nodes.count == 0 ||
           visit_node(&(posed_search){berth, reach, visitor, context}, 0);
}

/* How much of each corner makes up a point of the triangle. */
static ink_vector shares_of(const ink_triangle *triangle, ink_vector point) {
    const ink_vector cross = ink_triangle_cross(triangle);
    const ink_vector *corners = triangle->corners;
    const ink_vector offset = ink_subtract(point, corners[0]);
    const double square = ink_dot(cross, cross);
    const double second =
        ink_dot(ink_cross(offset, ink_subtract(corners[2], corners[0])), cross) / square;
    const double third =
        ink_dot(ink_cross(ink_subtract(corners[1], corners[0]), offset), cross) / square;
    return (ink_vector){{1 - second - third, second, third}};
}

static ink_foothold carry(const ink_triangle *from, const ink_triangle *to, bool mirrored,
                          ink_foothold given) {
    const ink_vector shares = shares_of(from, given.position);
    const ink_vector *corners = to->corners;
    const bool opposed = (ink_dot(ink_triangle_cross(from), given.normal) < 0) != mirrored;
    return (ink_foothold){
        ink_along(ink_along(corners[0], ink_subtract(corners[1], corners[0]), shares.at[1]),
                  ink_subtract(corners[2], corners[0]), shares.at[2]),
        ink_scale(ink_unit(ink_triangle_cross(to)), opposed ? -1 : 1)};
}

ink_foothold ink_berth_pose(const ink_berth *berth, uint32_t triangle, ink_foothold rest) {
    const ink_triangle from = ink_mesh_triangle(&berth->form->geometry, triangle);
    const ink_triangle to = posed_triangle(berth, triangle);
    rest.position = ink_subtract(rest.position, berth->center);
    return carry(&from, &to, is_mirrored(berth, triangle), rest);
}

ink_foothold ink_berth_unpose(const ink_berth *berth, uint32_t triangle, ink_foothold posed) {
    const ink_triangle from = posed_triangle(berth, triangle);
    const ink_triangle to = ink_mesh_triangle(&berth->form->geometry, triangle);
    ink_foothold rest = carry(&from, &to, is_mirrored(berth, triangle), posed);
    rest.position = ink_add(rest.position, berth->center);
    return rest;
}

/* Joints that are twisted far apart give a map that pinches, and holds for no distance. */
static bool is_pinched(const ink_affine *map) {
    const double most_pinched = 3;
    const ink_stretch stretch = ink_affine_stretch(map);
    return !(stretch.most < most_pinched * stretch.least);
}

/* Its edges and its normal, which is as long as a side of a square of their area. */
static ink_affine frame_of(const ink_triangle *triangle, bool mirrored) {
    const ink_vector cross = ink_triangle_cross(triangle);
    const ink_affine rows = {
        .rows = {ink_subtract(triangle->corners[1], triangle->corners[0]),
                 ink_subtract(triangle->corners[2], triangle->corners[0]),
                 ink_scale(ink_unit(cross), (mirrored ? -1 : 1) * sqrt(ink_length(cross)))}};
    return ink_affine_transpose(&rows);
}

/* From the form's grid to the same. */
static ink_affine skin_map(const ink_berth *berth, uint32_t triangle, ink_vector point,
                           double reach) {
    const ink_triangle rest = ink_mesh_triangle(&berth->form->geometry, triangle);
    const uint32_t *vertices = vertices_of(berth, triangle);
    const ink_vector shares = shares_of(&rest, point);
    ink_triangle posed;
    ink_affine blend = {0};
    for (int corner = 0; corner < 3; corner++) {
        const ink_affine own = ink_vertex_map(berth->form, berth->joints, vertices[corner]);
        posed.corners[corner] = ink_affine_apply(&own, rest.corners[corner]);
        ink_affine_add(&blend, &own, shares.at[corner]);
    }
    const ink_bounds extent = ink_triangle_bounds(&posed);
    const ink_vector size = ink_affine_turn(&berth->to_world, ink_subtract(extent.max, extent.min));
    if (reach <= ink_length(size)) {
        const ink_affine before = frame_of(&rest, false);
        const ink_affine after = frame_of(&posed, joints_mirror(berth, triangle));
        const ink_affine undone = ink_affine_invert(&before);
        const ink_affine exact = ink_affine_compose(&after, &undone);
        if (!is_pinched(&exact)) {
            return exact;
        }
    }
    return is_pinched(&blend) ? *heaviest_joint(berth, vertices[0]) : blend;
}

ink_affine ink_berth_map(const ink_berth *berth, uint32_t triangle, ink_vector point,
                         double reach) {
    if (!berth->joints) {
        return berth->to_world;
    }
    const ink_vector local = ink_subtract(point, berth->center);
    const ink_affine skin = skin_map(berth, triangle, local, reach);
    ink_affine map = ink_affine_compose(&berth->to_world, &skin);
    const ink_foothold posed = ink_berth_pose(berth, triangle, (ink_foothold){.position = point});
    map.shift = ink_subtract(posed.position, ink_affine_turn(&map, local));
    return map;
}
