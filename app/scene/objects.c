/* Adds, finds, unloads and removes a scene's named objects. */
#include "scene/parts.h"

#include "common/box.h"
#include "common/vec3.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { USUAL_VOXELS_ALONG = 64 };

scene_object_options scene_object_defaults(const char *name) {
    ink_surface_desc usual;
    ink_surface_desc_init(&usual, sizeof usual);
    return (scene_object_options){
        .name = name,
        .surface_class = INK_NONE,
        .canvas = {.layers = usual.layers, .max_radius = usual.max_radius}};
}

uint64_t scene_key(const char *name) {
    return XXH64(name, strlen(name), 0);
}

void scene_object_free(scene_object *object) {
    scene_formers_free(object);
    for (uint32_t index = 0; index < object->tag_count; index++) {
        free(object->tags[index]);
    }
    free(object->tags);
    free(object->name);
    free(object->surfaces);
    free(object->places);
    free(object->nodes);
    free(object->rim);
    free(object->holes);
    ink_model_free(&object->model);
    ink_heightmap_free(&object->heightmap);
}

/* Where the name is in `by_name`, or would go. */
static uint32_t rank_of(const scene *stage, const char *name) {
    uint32_t low = 0;
    for (uint32_t high = stage->object_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcmp(stage->objects[stage->by_name[middle]].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

scene_object *scene_find(const scene *stage, const char *name) {
    const uint32_t rank = rank_of(stage, name);
    scene_object *found = rank < stage->object_count ? &stage->objects[stage->by_name[rank]] : NULL;
    return found != NULL && strcmp(found->name, name) == 0 ? found : NULL;
}

scene_object *scene_find_surface(const scene *stage, ink_surface surface) {
    for (uint32_t index = 0; index < stage->object_count; index++) {
        scene_object *object = &stage->objects[index];
        for (uint32_t part = 0; part < object->surface_count; part++) {
            if (object->surfaces[part] == surface) {
                return object;
            }
        }
    }
    return NULL;
}

bool scene_bounds(const scene *stage, ink_box *bounds) {
    bool found = false;
    for (uint32_t index = 0; index < stage->object_count; index++) {
        const scene_object *object = &stage->objects[index];
        if (object->loaded) {
            *bounds = found ? box_union(bounds, &object->bounds) : object->bounds;
            found = true;
        }
    }
    return found;
}

/* So that a model's paint is equally fine all over. */
static double shared_voxel_size(const ink_model *model) {
    const ink_box bounds = ink_model_bounds(model);
    const double halfway = 1.4142; /* to the next power of two, so that the nearest is chosen */
    const double longest = box_longest_side(&bounds);
    return fmax(halfway * longest / USUAL_VOXELS_ALONG, 2 * INK_FINEST_VOXEL_METERS);
}

static bool prepare_motion(scene_object *object, const scene_object_options *options) {
    scene_canvas_options *canvas = &object->canvas;
    *canvas = options->canvas;
    canvas->group = canvas->group != 0 ? canvas->group : scene_key(options->name);
    const bool made = scene_motion_create(object, options->animated_parts);
    if (object->flags & INK_SURFACE_MOVABLE && canvas->voxel_size == 0 &&
        object->model.part_count > 1) {
        canvas->voxel_size = shared_voxel_size(&object->model);
    }
    return made;
}

static ink_status start_marks(scene *stage, const scene_object *object, ink_error *error) {
    const bool started = stage->marks.size != 0 && stage->marks_revision == stage->world_revision;
    if (started || (object->places == NULL && !(object->flags & INK_SURFACE_OWN_CANVAS))) {
        return INK_OK;
    }
    ink_primitive_data_desc desc;
    ink_primitive_data_desc_init(&desc, sizeof desc);
    return scene_keep_marks(stage, &desc, error);
}

static bool copy_options(scene_object *object, const scene_object_options *options) {
    object->flags = options->flags;
    object->surface_class = options->surface_class;
    object->name = strdup(options->name);
    object->surfaces = calloc(scene_part_count(object) + 1, sizeof *object->surfaces);
    object->tags = calloc(options->tags.count + 1, sizeof *object->tags);
    bool complete = object->name != NULL && object->surfaces != NULL && object->tags != NULL;
    while (complete && object->tag_count < options->tags.count) {
        char *tag = strdup(options->tags.names[object->tag_count]);
        object->tags[object->tag_count++] = tag;
        complete = tag != NULL;
    }
    return complete;
}

static bool make_room(scene *stage) {
    if (stage->object_count < stage->object_capacity) {
        return true;
    }
    const uint32_t capacity = 2 * stage->object_capacity + 1;
    uint32_t *by_name = realloc(stage->by_name, capacity * sizeof *by_name);
    if (by_name == NULL) {
        return false;
    }
    stage->by_name = by_name;
    scene_object *objects = realloc(stage->objects, capacity * sizeof *objects);
    if (objects != NULL) {
        stage->objects = objects;
        stage->object_capacity = capacity;
    }
    return objects != NULL;
}

static void append(scene *stage, const scene_object *object) {
    const uint32_t rank = rank_of(stage, object->name);
    uint32_t *place = &stage->by_name[rank];
    memmove(place + 1, place, (stage->object_count - rank) * sizeof *place);
    *place = stage->object_count;
    stage->objects[stage->object_count++] = *object;
}

static ink_status register_object(scene *stage, scene_object *object,
                                  const scene_object_options *options, ink_error *error) {
    const scene_object *namesake = scene_find(stage, options->name);
    if (namesake != NULL && namesake->loaded) {
        return app_fail(error, INK_ERROR_ARGUMENT,
                        "\"%.80s\" is already loaded: remove it, or choose another name",
                        options->name);
    }
    if (!copy_options(object, options) || !prepare_motion(object, options) ||
        (namesake != NULL && !scene_formers_reserve(object, namesake))) {
        return app_out_of_memory(error);
    }
    ink_status status = start_marks(stage, object, error);
    status = status == INK_OK ? scene_surfaces_add(stage->world, object, error) : status;
    if (status == INK_OK && namesake == NULL && !make_room(stage)) {
        scene_surfaces_end(stage->world, object, ink_surface_unload, NULL);
        return app_out_of_memory(error);
    }
    return status;
}

static ink_status add_object(scene *stage, scene_object *object,
                             const scene_object_options *options, ink_error *error) {
    ink_status status = register_object(stage, object, options, error);
    if (status != INK_OK) {
        scene_object_free(object);
        return status;
    }
    scene_object_measure(stage->world, object);
    object->center = box_center(&object->bounds);
    object->serial = ++stage->revision;
    scene_object *slot = scene_find(stage, object->name);
    if (slot != NULL) {
        scene_formers_inherit(object, slot);
        *slot = *object;
    } else {
        append(stage, object);
    }
    return INK_OK;
}

ink_status scene_add_model(scene *stage, ink_model *model, const scene_object_options *options,
                           ink_error *error) {
    scene_object object = {.model = *model};
    *model = (ink_model){0};
    return add_object(stage, &object, options, error);
}

ink_status scene_add_heightmap(scene *stage, ink_heightmap *heightmap, const ink_vec3 *origin,
                               double spacing, double height, const scene_object_options *options,
                               ink_error *error) {
    scene_object object = {.heightmap = *heightmap, .origin = *origin};
    ink_heightfield *field = &object.heightfield;
    ink_heightfield_init(field, sizeof *field);
    field->format = INK_UINT16;
    field->samples = heightmap->samples;
    field->columns = heightmap->columns;
    field->rows = heightmap->rows;
    field->spacing = spacing;
    field->height_scale = height / UINT16_MAX;
    *heightmap = (ink_heightmap){0};
    return add_object(stage, &object, options, error);
}

ink_status scene_unload(scene *stage, scene_object *object, ink_error *error) {
    if (!scene_see_off(stage, object)) {
        return app_out_of_memory(error);
    }
    stage->revision++;
    return scene_surfaces_end(stage->world, object, ink_surface_unload, error);
}

static void forget(scene *stage, scene_object *object) {
    const uint32_t rank = rank_of(stage, object->name);
    const uint32_t gone = stage->by_name[rank];
    scene_object_free(object);
    stage->object_count--;
    for (uint32_t index = 0; index < stage->object_count; index++) {
        const uint32_t other = stage->by_name[index + (index >= rank)];
        stage->by_name[index] = other - (other > gone);
    }
    memmove(object, object + 1, (stage->objects + stage->object_count - object) * sizeof *object);
}

ink_status scene_drop(scene *stage, scene_object *object, ink_error *error) {
    const ink_status status = scene_unload(stage, object, error);
    if (status == INK_OK) {
        forget(stage, object);
    }
    return status;
}

/* Only a surface that is in the world can tell which paint is its own. */
ink_status scene_remove(scene *stage, scene_object *object, ink_error *error) {
    if (!scene_see_off(stage, object)) {
        return app_out_of_memory(error);
    }
    stage->revision++;
    ink_status status = object->loaded ? INK_OK : scene_surfaces_add(stage->world, object, error);
    if (status == INK_OK) {
        status = scene_surfaces_end(stage->world, object, ink_surface_remove, error);
    }
    if (status == INK_OK) {
        status = scene_formers_remove(stage->world, object, error);
    }
    if (status == INK_OK) {
        forget(stage, object);
    }
    return status;
}
