/* The public calls about surfaces and rays. */
#include "world/argument.h"

#include <stdio.h>

static ink_status check_canvas(const ink_surface_desc *desc, ink_error *error) {
    const double most_scale = 1e6;
    const bool movable = desc->flags & INK_SURFACE_MOVABLE;
    const bool own = desc->flags & INK_SURFACE_OWN_CANVAS;
    if (own && !desc->mesh) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "a heightfield cannot move or have a canvas of its own");
    }
    if (!movable && (desc->skin || desc->scale != 1 || desc->group != 0)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "a skin, a scale or a group needs INK_SURFACE_MOVABLE");
    }
    if (!own && desc->voxel_size != 0) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "a voxel_size needs INK_SURFACE_OWN_CANVAS");
    }
    if (desc->voxel_size != 0 &&
        !(desc->voxel_size >= INK_FINEST_VOXEL_METERS && isfinite(desc->voxel_size))) {
        return INK_FAIL(error, INK_ERROR_LIMIT,
                        "voxel_size must be 0, or finite and at least %g, not %g",
                        INK_FINEST_VOXEL_METERS, desc->voxel_size);
    }
    if (!(desc->scale * most_scale >= 1 && desc->scale <= most_scale)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "scale must be from %g to %g, not %g",
                        1 / most_scale, most_scale, desc->scale);
    }
    return desc->max_radius >= 0
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_ARGUMENT, "max_radius must be zero or more, not %g",
                          desc->max_radius);
}

/* It installs an empty region, since an edit would be played on top of the paint that does not fit.
 * If that fails, the surface goes again. */
static ink_status drop_misfit(ink_world *world, ink_body *body, ink_error *error) {
    const ink_key region = ink_region_of_body(body);
    const ink_extent extent = {.regions = &region, .region_count = 1};
    ink_parcel nothing = ink_parcel_make(world->state.memory);
    const ink_edit edit = {.type = INK_EDIT_INSTALL, .parcel = &nothing, .extent = &extent};
    const ink_status status = ink_world_perform(world, &edit, INK_WITHOUT_EFFECTS, error);
    ink_parcel_free(&nothing);
    if (status != INK_OK) {
        ink_state_remove_surface(&world->state, body);
        return status;
    }
    char line[INK_MESSAGE_SIZE];
    snprintf(line, sizeof line,
             "the surface with key %llu starts bare: its mesh has grown or moved too far in rest "
             "space to show the paint that it had",
             (unsigned long long)body->key);
    ink_world_log(world, INK_LOG_WARNING, line);
    return INK_OK;
}

static ink_body *body_of(ink_world *world, ink_surface surface) {
    ink_body *body = NULL;
    (void)ink_check_surface(world, surface, &body, NULL);
    return body;
}

/* Adds it again on the grid of the paint that waits, or else as it was described, and bare. */
static ink_status match_paint(ink_world *world, const ink_surface_desc *given, ink_surface *surface,
                              ink_error *error) {
    ink_state *state = &world->state;
    ink_body *body = body_of(world, *surface);
    const ink_own_grid *painted = ink_state_misfit(state, body);
    if (!painted) {
        return INK_OK;
    }
    ink_surface_desc matched = *given;
    matched.key = body->key;
    matched.scale = given->flags & INK_SURFACE_MOVABLE ? painted->scale : 1;
    matched.voxel_size = world->space.voxel_size / (double)(1U << painted->halvings);
    ink_state_remove_surface(state, body);
    ink_status status = check_canvas(&matched, NULL);
    status = status == INK_OK ? ink_state_add_surface(state, &matched, surface, NULL) : status;
    if (status == INK_ERROR_MEMORY) {
        return INK_FAIL_MEMORY(error);
    }
    if (status == INK_OK) {
        if (!ink_state_misfit(state, body_of(world, *surface))) {
            return INK_OK;
        }
        ink_state_remove_surface(state, body_of(world, *surface));
    }
    ink_surface_desc bare = *given;
    bare.key = matched.key;
    INK_TRY(ink_state_add_surface(state, &bare, surface, error));
    return world->client ? INK_OK : drop_misfit(world, body_of(world, *surface), error);
}

ink_status ink_surface_add(ink_world *world, const ink_surface_desc *desc, ink_surface *surface,
                           ink_error *error) {
    INK_REQUIRE(world, error);
    ink_surface_desc given;
    INK_TRY(INK_DESC_READ(ink_surface_desc, &given, desc, 0, error));
    if (!given.mesh == !given.heightfield) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "a surface needs a mesh or a heightfield, not both");
    }
    INK_TRY(ink_check_flags(given.flags, 2 * INK_SURFACE_MATCH_PAINT - 1, "surface", error));
    if (given.surface_class < INK_NONE || given.surface_class > 31) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "surface_class must be from 0 to 31");
    }
    ink_vector origin;
    INK_TRY(ink_check_position(world, given.origin, "origin", &origin, error));
    INK_TRY(ink_names_check(given.tags, "a tag", error));
    given.flags |= given.flags & INK_SURFACE_MOVABLE ? INK_SURFACE_OWN_CANVAS : 0;
    given.flags |= given.skin ? INK_SURFACE_NOT_UNDERFOOT : 0;
    INK_TRY(check_canvas(&given, error));
    ink_skin skin;
    if (given.skin) {
        INK_TRY(INK_DESC_READ(ink_skin, &skin, given.skin, 0, error));
        given.skin = &skin;
    }
    world->has_riders |= (given.flags & INK_SURFACE_MOVABLE) && (given.flags & INK_SURFACE_SCATTER);
    ink_mesh mesh;
    ink_heightfield heightfield;
    if (given.mesh) {
        INK_TRY(INK_DESC_READ(ink_mesh, &mesh, given.mesh, 0, error));
        given.mesh = &mesh;
    } else {
        INK_TRY(INK_DESC_READ(ink_heightfield, &heightfield, given.heightfield, 0, error));
        given.heightfield = &heightfield;
    }
    ink_surface added = 0;
    INK_TRY(ink_state_add_surface(&world->state, &given, &added, error));
    INK_TRY(given.flags & INK_SURFACE_MATCH_PAINT ? match_paint(world, &given, &added, error)
                                                  : INK_OK);
    if (surface) {
        *surface = added;
    }
    return INK_OK;
}

ink_status ink_surface_unload(ink_world *world, ink_surface surface, ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_check_surface(world, surface, &body, error));
    return ink_state_unload_surface(&world->state, body, error);
}

ink_status ink_surface_remove(ink_world *world, ink_surface surface, ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_check_surface(world, surface, &body, error));
    if (world->client) {
        return ink_state_unload_surface(&world->state, body, error);
    }
    INK_TRY(
        ink_world_perform(world, &(ink_edit){.type = INK_EDIT_STRIP, .key = body->key}, 0, error));
    ink_state_remove_surface(&world->state, body);
    return INK_OK;
}

ink_status ink_surface_get(const ink_world *world, ink_surface surface, ink_surface_info *info,
                           size_t size, ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_check_surface(world, surface, &body, error));
    INK_TRY(ink_check_results(info, size, error));
    const ink_space *space = &world->space;
    const ink_bounds *bounds = body->berth ? &body->berth->bounds : &body->geometry.bounds;
    ink_surface_info found = {
        .key = body->key,
        .triangles = body->geometry.triangle_count,
        .bounds = ink_box_from(ink_bounds_from_grid(space, *bounds)),
        .flags = body->flags,
        .surface_class = body->surface_class,
        .layer_mask = body->layer_mask,
        .sample_format = body->geometry.terrain.format,
        .columns = body->geometry.terrain.columns,
        .rows = body->geometry.terrain.rows,
        .area = ink_body_area(body) * space->voxel_size * space->voxel_size,
        .voxel_size = space->voxel_size / ink_body_detail(body),
        .group = body->berth ? body->berth->group : 0,
    };
    found.area /= body->flags & INK_SURFACE_TWO_SIDED ? 2 : 1;
    ink_result_write(info, 0, size, &found, sizeof found);
    return INK_OK;
}

int32_t ink_surface_has_tag(const ink_world *world, ink_surface surface, const char *tag) {
    const ink_body *body = world ? ink_surfaces_find(&world->surfaces, surface) : NULL;
    return body && tag && ink_tags_have(&body->tags, tag);
}

static ink_contact contact_of(const ink_space *space, const ink_spot *spot) {
    if (!spot->body) {
        return (ink_contact){0};
    }
    return (ink_contact){ink_body_handle(spot->body),
                         ink_from_grid(space, spot->position),
                         ink_vec3_from(spot->normal),
                         spot->distance * space->units_per_voxel,
                         spot->number,
                         spot->back};
}

static ink_status read_ray(const ink_world *world, const ink_ray *rays, uint32_t index,
                           ink_line *line, bool *back_faces, ink_error *error) {
    ink_ray ray;
    INK_TRY(INK_DESC_READ(ink_ray, &ray, rays, index, error));
    INK_TRY(ink_check_flags(ray.flags, INK_RAY_BACK_FACES, "ray", error));
    *back_faces = ray.flags & INK_RAY_BACK_FACES;
    INK_TRY(ink_check_position(world, ray.origin, "origin", &line->origin, error));
    INK_TRY(ink_check_direction(ray.direction, "direction", &line->direction, error));
    return ink_check_distance(world, ray.max_distance, "max_distance", &line->limit, error);
}

ink_status ink_trace(const ink_world *world, const ink_ray *rays, uint32_t count,
                     ink_contact *contacts, size_t stride, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(count > 0 ? ink_check_results(contacts, stride, error) : INK_OK);
    ink_line line;
    bool back_faces = false;
    for (uint32_t index = 0; count > 1 && index < count; index++) {
        INK_TRY(ink_in_batch(read_ray(world, rays, index, &line, &back_faces, error), "ray", index,
                             count, error));
    }
    for (uint32_t index = 0; index < count; index++) {
        INK_TRY(read_ray(world, rays, index, &line, &back_faces, error));
        const ink_spot spot =
            ink_surfaces_cast(&world->surfaces, line, back_faces ? INK_CAST_BACK_FACES : 0);
        const ink_contact contact = contact_of(&world->space, &spot);
        ink_result_write(contacts, index, stride, &contact, sizeof contact);
    }
    return INK_OK;
}

ink_status ink_nearest(const ink_world *world, const ink_vec3 *position, const ink_vec3 *normal,
                       double max_distance, ink_contact *contact, size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(position, error);
    INK_TRY(ink_check_results(contact, size, error));
    ink_vector point;
    ink_vector unit = {{0, 0, 0}};
    double reach = 0;
    INK_TRY(ink_check_position(world, *position, "position", &point, error));
    INK_TRY(normal ? ink_check_direction(*normal, "normal", &unit, error) : INK_OK);
    INK_TRY(ink_check_distance(world, max_distance, "max_distance", &reach, error));
    const ink_spot spot = ink_surfaces_nearest(&world->surfaces, NULL, point, unit, reach);
    const ink_contact found = contact_of(&world->space, &spot);
    ink_result_write(contact, 0, size, &found, sizeof found);
    return INK_OK;
}
