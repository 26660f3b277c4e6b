/* Keeps the unloaded objects whose name another has taken, since only a surface that is in the
 * world can tell which paint is its own, and removing the name must free theirs too. */
#include "scene/parts.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    return bytes != NULL ? XXH64(bytes, size, hash) : hash;
}

/* Of all that decides where its paint lies. */
static uint64_t shape_of(const scene_object *object) {
    const ink_heightfield *field = &object->heightfield;
    const double measures[] = {object->flags,    object->canvas.voxel_size, object->places != NULL,
                               object->origin.x, object->origin.y,          object->origin.z,
                               field->spacing,   field->height_scale,       field->columns};
    const size_t samples = (size_t)field->columns * field->rows;
    uint64_t hash = mix(0, measures, sizeof measures);
    hash = mix(hash, object->heightmap.samples, samples * sizeof *object->heightmap.samples);
    for (uint32_t index = 0; index < object->model.part_count; index++) {
        const ink_model_part *part = &object->model.parts[index];
        hash = mix(hash, part->positions, sizeof *part->positions * 3 * part->vertex_count);
        hash = mix(hash, part->indices, sizeof *part->indices * 3 * part->triangle_count);
    }
    return hash;
}

bool scene_formers_reserve(scene_object *heir, const scene_object *namesake) {
    heir->formers = calloc(namesake->former_count + 1, sizeof *heir->formers);
    return heir->formers != NULL;
}

void scene_formers_inherit(scene_object *heir, scene_object *namesake) {
    const uint64_t shape = shape_of(heir);
    scene_object *earlier = namesake->formers;
    const uint32_t count = namesake->former_count;
    namesake->formers = NULL;
    namesake->former_count = 0;
    namesake->shape = shape_of(namesake);
    for (uint32_t index = 0; index <= count; index++) {
        scene_object *former = index < count ? &earlier[index] : namesake;
        if (former->shape == shape && !former->reshaped) {
            scene_object_free(former);
        } else {
            heir->formers[heir->former_count++] = *former;
        }
    }
    free(earlier);
}

/* One that is refused has a canvas whose paint was made for another, and so has none there. */
ink_status scene_formers_remove(ink_world *world, scene_object *object, ink_error *error) {
    for (; object->former_count > 0; object->former_count--) {
        scene_object *former = &object->formers[object->former_count - 1];
        ink_status status = former->loaded ? INK_OK : scene_surfaces_add(world, former, error);
        if (status == INK_OK) {
            status = scene_surfaces_end(world, former, ink_surface_remove, error);
        }
        if (status != INK_OK && status != INK_ERROR_ARGUMENT) {
            scene_surfaces_end(world, former, ink_surface_unload, NULL);
            return status;
        }
        scene_object_free(former);
    }
    return INK_OK;
}

void scene_formers_free(scene_object *object) {
    for (uint32_t index = 0; index < object->former_count; index++) {
        scene_object_free(&object->formers[index]);
    }
    free(object->formers);
}
