/* Keeps a mesh or a terrain for each loaded object. */
#include "render/level.h"

#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "common/transform.h"
#include "render/rig.h"
#include "render/terrain.h"

struct level_object {
    uint64_t serial;
    const scene_object *source; /* until the scene's revision changes */
    bool two_sided;
    render_mesh mesh;
    render_rig rig;
    render_terrain terrain;
};

static void free_object(level_object *object) {
    mesh_free(&object->mesh);
    rig_free(&object->rig);
    terrain_free(&object->terrain);
}

/* Assimp makes up "DefaultMaterial" for a file that has none. */
static bool lacks_material(const ink_model_part *part) {
    bool unnamed = part->material[0] == '\0' || strcmp(part->material, "DefaultMaterial") == 0;
    bool grey = part->color[0] == part->color[1] && part->color[1] == part->color[2];
    return unnamed && grey && part->color[0] >= 0.5F && part->texture == INK_NONE &&
           !part->colors && part->alpha_mode == INK_ALPHA_OPAQUE;
}

static ink_status create_mesh(level_object *object, const scene_object *source, ink_error *error) {
    ink_model rest = source->model;
    rest.parts = calloc(rest.part_count + 1, sizeof *rest.parts);
    if (!rest.parts) {
        return app_out_of_memory(error);
    }
    for (uint32_t index = 0; index < rest.part_count; index++) {
        rest.parts[index] = scene_rest_part(source, index);
    }
    ink_status status = mesh_create(&object->mesh, &rest, source->center, error);
    free(rest.parts);
    return status == INK_OK ? rig_create(&object->rig, &object->mesh, source, error) : status;
}

static ink_status create_object(level_object *object, const scene_object *source,
                                ink_error *error) {
    *object = (level_object){.serial = source->serial,

                             .two_sided = source->flags & INK_SURFACE_TWO_SIDED};
    if (source->heightmap.samples) {
        return terrain_create(&object->terrain, source, error);
    }
    ink_status status = create_mesh(object, source, error);
    for (uint32_t index = 0; index < object->mesh.part_count; index++) {
        mesh_part *part = &object->mesh.parts[index];
        part->double_sided |= object->two_sided;
        part->features |= lacks_material(&source->model.parts[index]) ? SHADER_PANELS : 0;
        part->features |= scene_part_has_canvas(source, index) ? SHADER_OWN_CANVAS : 0;
        part->features |= source->places && source->places[index].skinned ? SHADER_SKINNED : 0;
    }
    return status;
}

/* Moves the object with this serial out of the level, if it is there. */
static bool take_object(render_level *level, uint64_t serial, level_object *taken) {
    for (uint32_t index = 0; index < level->count; index++) {
        if (level->objects[index].source && level->objects[index].serial == serial) {
            *taken = level->objects[index];
            level->objects[index] = (level_object){0};
            return true;
        }
    }
    return false;
}

ink_status level_mirror(render_level *level, const scene *source, ink_error *error) {
    render_level next = {.objects = calloc(source->object_count + 1, sizeof *next.objects)};
    ink_status status = next.objects ? INK_OK : app_out_of_memory(error);
    for (uint32_t index = 0; status == INK_OK && index < source->object_count; index++) {
        const scene_object *object = &source->objects[index];
        if (!object->loaded) {
            continue;
        }
        level_object *mirror = &next.objects[next.count++];
        if (!take_object(level, object->serial, mirror)) {
            status = create_object(mirror, object, error);
        }
        mirror->source = object;
    }
    level_free(level);
    *level = next;
    return status;
}

void level_upload_poses(const render_level *level) {
    for (uint32_t index = 0; index < level->count; index++) {
        const level_object *object = &level->objects[index];
        rig_upload_pose(&object->rig, &object->mesh, object->source);
    }
}

void level_free(render_level *level) {
    for (uint32_t index = 0; index < level->count; index++) {
        free_object(&level->objects[index]);
    }
    free(level->objects);
    *level = (render_level){0};
}

static void set_layer_masks(const level_object *object, uint32_t part, const ink_world *world,
                            const render_shader *shader) {
    GLint location = shader->uniforms[UNIFORM_LAYER_MASKS];
    ink_surface_info info;
    if (location >= 0 && ink_surface_get(world, object->source->surfaces[part], &info, sizeof info,
                                         NULL) == INK_OK) {
        glUniform2ui(location, info.layer_mask, object->two_sided ? info.layer_mask : 0);
    }
}

/* Cascades that are kept from frame to frame would keep the shadow of what has moved on. */
static bool sees_part(const level_object *object, uint32_t index, const ink_world *world,
                      render_pass *pass) {
    if (!scene_part_moves(object->source, index)) {
        return pass_sees(pass, &object->mesh.parts[index].whole.bounds);
    }
    ink_surface_info info;
    return (pass->purpose != PASS_SHADOW || pass->quality->moving_shadows) &&
           ink_surface_get(world, object->source->surfaces[index], &info, sizeof info, NULL) ==
               INK_OK &&
           pass_sees(pass, &info.bounds);
}

static void draw_part(const level_object *object, uint32_t index, const scene *source,
                      render_pass *pass) {
    const render_mesh *mesh = &object->mesh;
    const mesh_part *part = &mesh->parts[index];
    if (part->glass != (pass->purpose == PASS_GLASS) ||
        !sees_part(object, index, source->world, pass)) {
        return;
    }
    const render_shader *shader = mesh_use_part(mesh, part, pass, SHADER_LEVEL, 0);
    if (!shader) {
        return;
    }
    pass_set_origin(pass, shader, mesh->origin);
    set_layer_masks(object, index, source->world, shader);
    if (part->features & SHADER_OWN_CANVAS) {
        rig_set_uniforms(&object->rig, mesh, source, object->source, index, pass, shader);
    }
    if (scene_part_moves(object->source, index)) {
        glFrontFace(transform_mirrors(&object->source->places[index].transform) ? GL_CW : GL_CCW);
        mesh_draw_chunk(&part->whole, 1);
        glFrontFace(GL_CCW);
        return;
    }
    for (uint32_t number = 0; number < part->chunk_count; number++) {
        const mesh_chunk *chunk = &mesh->chunks[part->first_chunk + number];
        if (pass_sees(pass, &chunk->bounds)) {
            mesh_draw_chunk(chunk, 1);
        }
    }
}

static void draw_terrain(const level_object *object, const ink_world *world, render_pass *pass) {
    const render_shader *shader =
        pass_use(pass, SHADER_TERRAIN, object->terrain.holes ? SHADER_HOLES : 0);
    if (shader) {
        set_layer_masks(object, 0, world, shader);
        pass_set_two_sided(pass, object->two_sided);
        terrain_draw(&object->terrain, pass, shader);
    }
}

void level_draw(const render_level *level, const scene *source, render_pass *pass) {
    for (uint32_t index = 0; index < level->count; index++) {
        const level_object *object = &level->objects[index];
        if (object->terrain.nodes && pass->purpose != PASS_GLASS) {
            draw_terrain(object, source->world, pass);
        }
        for (uint32_t part = 0; part < object->mesh.part_count; part++) {
            draw_part(object, part, source, pass);
        }
    }
}
