/* Finds built-in models by name. */
#include "builtin/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "builtin/arena.h"
#include "builtin/flora.h"

enum { GRASS, FLOWER, MUSHROOM, CRYSTAL, ROCK, PINE, MESH_COUNT };

static const char *const mesh_names[MESH_COUNT] = {
    [GRASS] = "builtin:grass",     [FLOWER] = "builtin:flower", [MUSHROOM] = "builtin:mushroom",
    [CRYSTAL] = "builtin:crystal", [ROCK] = "builtin:rock",     [PINE] = "builtin:pine",
};

static const struct recipe {
    void (*draw)(mesh_sketch *sketch);
    const char *material;
    float roughness;
    bool double_sided;
} recipes[MESH_COUNT] = {
    [GRASS] = {flora_grass, "Leaf", 0.8F, true},
    [FLOWER] = {flora_flower, "Leaf", 0.8F, true},
    [MUSHROOM] = {flora_mushroom, "Fungus", 0.5F, false},
    [CRYSTAL] = {flora_crystal, "Crystal", 0.12F, false},
    [ROCK] = {flora_rock, "Stone", 0.9F, false},
    [PINE] = {flora_pine, "Wood", 0.9F, false},
};

ink_names builtin_mesh_names(void) {
    return (ink_names){mesh_names, MESH_COUNT};
}

static int find_mesh(const char *name) {
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        if (strcmp(name, mesh_names[mesh]) == 0) {
            return mesh;
        }
    }
    return INK_NONE;
}

bool builtin_exists(const char *name) {
    return find_mesh(name) != INK_NONE || strcmp(name, BUILTIN_ARENA) == 0;
}

static bool build_mesh(int mesh, mesh_sketch *sketch, ink_model *model) {
    const struct recipe *recipe = &recipes[mesh];
    recipe->draw(sketch);
    const char *node = strchr(mesh_names[mesh], ':') + 1;
    ink_model_part *part = sketch_finish(sketch, model, node, recipe->material, INK_PART_COLORS);
    if (part) {
        part->roughness = recipe->roughness;
        part->double_sided = recipe->double_sided;
    }
    return part != NULL;
}

static ink_status refuse_name(const char *name, ink_error *error) {
    if (error) {
        error->status = INK_ERROR_UNKNOWN;
        int length = snprintf(error->message, sizeof error->message,
                              "\"%.80s\" is not built in; there are " BUILTIN_ARENA, name);
        for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
            length += snprintf(error->message + length, sizeof error->message - length, ", %s",
                               mesh_names[mesh]);
        }
    }
    return INK_ERROR_UNKNOWN;
}

ink_status builtin_model(const char *name, ink_model *model, ink_error *error) {
    *model = (ink_model){0};
    if (!builtin_exists(name)) {
        return refuse_name(name, error);
    }
    int mesh = find_mesh(name);
    mesh_sketch *scratch = calloc(1, sizeof *scratch);
    bool built = scratch && (mesh == INK_NONE ? arena_build(scratch, model)
                                              : build_mesh(mesh, scratch, model));
    free(scratch);
    if (built) {
        return INK_OK;
    }
    ink_model_free(model);
    if (error) {
        *error = (ink_error){INK_ERROR_MEMORY, "out of memory for a built-in model"};
    }
    return INK_ERROR_MEMORY;
}
