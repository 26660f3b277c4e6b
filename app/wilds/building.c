/* A building's ghost is a local ban in ghost mode. Building makes the ban a lasting one. */
#include "wilds/parts.h"

#include <stdio.h>
#include <string.h>

#include "builtin/builtin.h"
#include "common/box.h"

#define GHOST_BAN "cabin.ghost"
#define HALF_WIDTH 2.9 /* metres, of the cabin's footing */
#define HALF_DEPTH 3.6
#define YARD 2.5 /* round that, in which nothing stands */

enum { CORNERS = 4 };

static ink_vec3 turned(ink_vec3 vector, double yaw) {
    return (ink_vec3){vector.x * cos(yaw) + vector.z * sin(yaw), vector.y,
                      vector.z * cos(yaw) - vector.x * sin(yaw)};
}

static ink_vec3 corner_of(const wilds_plot *plot, int index) {
    const ink_vec3 corner = {index == 1 || index == 2 ? HALF_WIDTH : -HALF_WIDTH, 0,
                             index >= 2 ? HALF_DEPTH : -HALF_DEPTH};
    return vec3_along(plot->center, turned(corner, plot->yaw), 1);
}

/* The floor is as high as the highest ground under it, and the footing reaches down to the rest. */
static ink_status survey(const scene *stage, wilds_plot *plot, ink_error *error) {
    bool grounded = wilds_find_ground(stage, &plot->center);
    for (int index = 0; index < CORNERS; index++) {
        ink_vec3 corner = corner_of(plot, index);
        grounded = grounded && wilds_find_ground(stage, &corner);
        plot->center.y = fmax(plot->center.y, corner.y);
    }
    return grounded ? INK_OK
                    : app_fail(error, INK_ERROR_ARGUMENT, "there is no ground to build on");
}

static ink_status ban_yard(scene *stage, const char *name, const wilds_plot *plot, uint32_t flags,
                           ink_error *error) {
    ink_vec3 corners[CORNERS];
    for (int index = 0; index < CORNERS; index++) {
        corners[index] = corner_of(plot, index);
    }
    ink_ban_desc ban;
    ink_ban_desc_init(&ban, sizeof ban);
    ban.flags = flags;
    ban.outline = (ink_outline){corners, CORNERS, YARD};
    return ink_ban_set(stage->world, scene_key(name), &ban, error);
}

static ink_status show_ghosts(scene *stage, bool shown, ink_error *error) {
    if (stage->wilds->planning == shown) {
        return INK_OK;
    }
    stage->wilds->planning = shown;
    ink_settings settings = scene_settings(stage);
    stage->wilds->had_ghosts = shown ? settings.ghosts : stage->wilds->had_ghosts;
    settings.ghosts = shown || stage->wilds->had_ghosts;
    return ink_settings_set(stage->world, &settings, error);
}

static ink_status put_ghost_away(scene *stage, ink_error *error) {
    ink_ban_remove(stage->world, scene_key(GHOST_BAN), NULL);
    return show_ghosts(stage, false, error);
}

ink_status wilds_plan(scene *stage, wilds_plot *plot, ink_error *error) {
    if (plot == NULL) {
        return put_ghost_away(stage, error);
    }
    scene_wilds *wilds = stage->wilds;
    ink_status status = survey(stage, plot, error);
    if (status != INK_OK) {
        put_ghost_away(stage, NULL);
        return status;
    }
    if (wilds->planning && vec3_distance(wilds->plot.center, plot->center) == 0 &&
        wilds->plot.yaw == plot->yaw) {
        return INK_OK;
    }
    wilds->plot = *plot;
    status = ban_yard(stage, GHOST_BAN, plot, INK_BAN_LOCAL, error);
    return status == INK_OK ? show_ghosts(stage, true, error) : status;
}

static bool is_taken(const scene *stage, const wilds_plot *plot) {
    for (uint32_t index = 0; index < stage->object_count; index++) {
        const scene_object *object = &stage->objects[index];
        const ink_vec3 middle = box_center(&object->bounds);
        if (object->surface_count > 0 &&
            ink_surface_has_tag(stage->world, object->surfaces[0], BUILDING_TAG) &&
            hypot(middle.x - plot->center.x, middle.z - plot->center.z) <
                2 * hypot(HALF_WIDTH, HALF_DEPTH)) {
            return true;
        }
    }
    return false;
}

static void turn_part(ink_model_part *part, double yaw) {
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        double *position = &part->positions[3 * vertex];
        float *normal = &part->normals[3 * vertex];
        const ink_vec3 moved = turned((ink_vec3){position[0], position[1], position[2]}, yaw);
        const ink_vec3 facing = turned((ink_vec3){normal[0], normal[1], normal[2]}, yaw);
        memcpy(position, &moved, sizeof moved);
        normal[0] = (float)facing.x;
        normal[2] = (float)facing.z;
    }
}

/* Cabins stand metres apart, so a place names one in every run, and no other's ban is moved. */
void wilds_cabin_name(const wilds_plot *plot, char name[WILDS_NAME_BYTES]) {
    snprintf(name, WILDS_NAME_BYTES, "cabin.%ld.%ld", lround(plot->center.x),
             lround(plot->center.z));
}

ink_status cabin_add(scene *stage, const wilds_plot *plot, ink_error *error) {
    static const char *const tags[] = {BUILDING_TAG};
    char name[WILDS_NAME_BYTES];
    wilds_cabin_name(plot, name);
    ink_model model;
    ink_status status = builtin_model(BUILTIN_CABIN, &model, error);
    if (status != INK_OK) {
        return status;
    }
    turn_part(model.parts, plot->yaw);
    ink_model_place(&model, 1, &plot->center);
    scene_object_options options = scene_object_defaults(name);
    options.tags = (ink_names){tags, 1};
    const uint64_t revision = stage->revision;
    status = scene_add_model(stage, &model, &options, error);
    stage->streamed_revisions += stage->revision - revision;
    if (status == INK_OK) {
        scene_find(stage, name)->cabin = (scene_cabin){true, plot->center, plot->yaw};
    }
    return status;
}

ink_status wilds_build(scene *stage, wilds_plot *plot, ink_error *error) {
    ink_status status = survey(stage, plot, error);
    if (status != INK_OK) {
        return status;
    }
    if (is_taken(stage, plot)) {
        return app_fail(error, INK_ERROR_ARGUMENT, "another cabin is in the way");
    }
    char name[WILDS_NAME_BYTES];
    wilds_cabin_name(plot, name);
    status = cabin_add(stage, plot, error);
    status = status == INK_OK ? ban_yard(stage, name, plot, INK_BAN_NO_GHOSTS, error) : status;
    return status == INK_OK ? put_ghost_away(stage, error) : status;
}

ink_status wilds_ban_yards(scene *stage, ink_error *error) {
    ink_status status = INK_OK;
    for (uint32_t index = 0; index < stage->object_count && status == INK_OK; index++) {
        const scene_object *object = &stage->objects[index];
        if (object->cabin.built && object->loaded) {
            const wilds_plot plot = {object->cabin.center, object->cabin.yaw};
            status = ban_yard(stage, object->name, &plot, INK_BAN_NO_GHOSTS, error);
        }
    }
    for (uint32_t index = 0; index < stage->waiting_cabin_count && status == INK_OK; index++) {
        const scene_cabin *cabin = &stage->waiting_cabins[index];
        const wilds_plot plot = {cabin->center, cabin->yaw};
        char name[WILDS_NAME_BYTES];
        wilds_cabin_name(&plot, name);
        status = ban_yard(stage, name, &plot, INK_BAN_NO_GHOSTS, error);
    }
    return status;
}
