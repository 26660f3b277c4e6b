/* Finds built-in models by name. */
#include "builtin/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "builtin/arena.h"
#include "builtin/flora.h"
#include "builtin/movers.h"
#include "common/failure.h"

enum {
    GRASS,
    FLOWER,
    MUSHROOM,
    CRYSTAL,
    ROCK,
    PINE,
    FAR_PINE,
    OAK,
    FAR_OAK,
    BIRCH,
    FAR_BIRCH,
    CHERRY,
    DEAD_TREE,
    BUSH,
    PILLAR,
    LANTERN,
    CABIN,
    BLADE,
    MIDDLE_BLADE,
    FAR_BLADE,
    TUFT,
    MIDDLE_TUFT,
    FAR_TUFT,
    POPPY,
    DAISY,
    LUPIN,
    FAR_POPPY,
    FAR_DAISY,
    FAR_LUPIN,
    SPRUCE,
    MIDDLE_SPRUCE,
    FAR_SPRUCE,
    LEAFY_OAK,
    LEAFY_CHERRY,
    MESH_COUNT
};

static const char *const mesh_names[MESH_COUNT] = {
    [GRASS] = "builtin:grass",
    [FLOWER] = "builtin:flower",
    [MUSHROOM] = "builtin:mushroom",
    [CRYSTAL] = "builtin:crystal",
    [ROCK] = "builtin:rock",
    [PINE] = "builtin:pine",
    [FAR_PINE] = "builtin:pine_far",
    [OAK] = "builtin:oak",
    [FAR_OAK] = "builtin:oak_far",
    [BIRCH] = "builtin:birch",
    [FAR_BIRCH] = "builtin:birch_far",
    [CHERRY] = "builtin:cherry",
    [DEAD_TREE] = "builtin:dead_tree",
    [BUSH] = "builtin:bush",
    [PILLAR] = "builtin:pillar",
    [LANTERN] = "builtin:lantern",
    [CABIN] = BUILTIN_CABIN,
    [BLADE] = "builtin:blade",
    [MIDDLE_BLADE] = "builtin:blade_middle",
    [FAR_BLADE] = "builtin:blade_far",
    [TUFT] = "builtin:tuft",
    [MIDDLE_TUFT] = "builtin:tuft_middle",
    [FAR_TUFT] = "builtin:tuft_far",
    [POPPY] = "builtin:poppy",
    [DAISY] = "builtin:daisy",
    [LUPIN] = "builtin:lupin",
    [FAR_POPPY] = "builtin:poppy_far",
    [FAR_DAISY] = "builtin:daisy_far",
    [FAR_LUPIN] = "builtin:lupin_far",
    [SPRUCE] = "builtin:spruce",
    [MIDDLE_SPRUCE] = "builtin:spruce_middle",
    [FAR_SPRUCE] = "builtin:spruce_far",
    [LEAFY_OAK] = "builtin:oak_leafy",
    [LEAFY_CHERRY] = "builtin:cherry_leafy",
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
    [FAR_PINE] = {flora_far_pine, "Wood", 0.9F, false},
    [OAK] = {flora_oak, "Wood", 0.9F, false},
    [FAR_OAK] = {flora_far_oak, "Wood", 0.9F, false},
    [BIRCH] = {flora_birch, "Wood", 0.9F, false},
    [FAR_BIRCH] = {flora_far_birch, "Wood", 0.9F, false},
    [CHERRY] = {flora_cherry, "Wood", 0.9F, false},
    [DEAD_TREE] = {flora_dead_tree, "Wood", 0.9F, false},
    [BUSH] = {flora_bush, "Leaf", 0.9F, false},
    [PILLAR] = {masonry_pillar, "Stone", 0.9F, false},
    [LANTERN] = {masonry_lantern, "Stone", 0.9F, false},
    [CABIN] = {masonry_cabin, "Wood", 0.9F, false},
    [BLADE] = {flora_blade, "Leaf", 0.8F, true},
    [MIDDLE_BLADE] = {flora_middle_blade, "Leaf", 0.8F, true},
    [FAR_BLADE] = {flora_far_blade, "Leaf", 0.8F, true},
    [TUFT] = {flora_tuft, "Leaf", 0.8F, true},
    [MIDDLE_TUFT] = {flora_middle_tuft, "Leaf", 0.8F, true},
    [FAR_TUFT] = {flora_far_tuft, "Leaf", 0.8F, true},
    [POPPY] = {flora_poppy, "Leaf", 0.8F, true},
    [DAISY] = {flora_daisy, "Leaf", 0.8F, true},
    [LUPIN] = {flora_lupin, "Leaf", 0.8F, true},
    [FAR_POPPY] = {flora_far_poppy, "Leaf", 0.8F, true},
    [FAR_DAISY] = {flora_far_daisy, "Leaf", 0.8F, true},
    [FAR_LUPIN] = {flora_far_lupin, "Leaf", 0.8F, true},
    [SPRUCE] = {flora_spruce, "Leaf", 1, true},
    [MIDDLE_SPRUCE] = {flora_middle_spruce, "Leaf", 1, true},
    [FAR_SPRUCE] = {flora_far_spruce, "Leaf", 1, true},
    [LEAFY_OAK] = {flora_leafy_oak, "Leaf", 0.9F, true},
    [LEAFY_CHERRY] = {flora_leafy_cherry, "Leaf", 0.9F, true},
};

/* The models that are not for scattering. */
static const struct structure {
    const char *name;
    bool (*build)(mesh_sketch *sketch, ink_model *model);
} structures[] = {{BUILTIN_ARENA, arena_build},
                  {BUILTIN_CRATE, crate_build},
                  {BUILTIN_LIFT, lift_build},
                  {BUILTIN_WALKER, walker_build},
                  {0}};

static const struct structure *find_structure(const char *name) {
    const struct structure *next = structures;
    while (next->name && strcmp(name, next->name) != 0) {
        next++;
    }
    return next->name ? next : NULL;
}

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
    return find_mesh(name) != INK_NONE || find_structure(name);
}

uint32_t builtin_blade_count(const char *name) {
    const int mesh = find_mesh(name);
    return mesh >= TUFT && mesh <= FAR_TUFT ? FLORA_TUFT_BLADES
                                            : mesh >= BLADE && mesh <= FAR_BLADE;
}

static bool build_mesh(int mesh, mesh_sketch *sketch, ink_model *model) {
    const struct recipe *recipe = &recipes[mesh];
    recipe->draw(sketch);
    const char *node = strchr(mesh_names[mesh], ':') + 1;
    const uint32_t uvs = builtin_blade_count(mesh_names[mesh]) > 0 ? INK_PART_UVS : 0;
    ink_model_part *part =
        sketch_finish(sketch, model, node, recipe->material, INK_PART_COLORS | uvs);
    if (part) {
        part->roughness = recipe->roughness;
        part->double_sided = recipe->double_sided;
    }
    return part != NULL;
}

static void offer(const char *name, ink_spelling *spelling, char known[INK_MESSAGE_SIZE]) {
    const size_t length = strlen(known);
    snprintf(known + length, INK_MESSAGE_SIZE - length, "%s%s", length ? ", " : "",
             length ? strchr(name, ':') + 1 : name);
    ink_spelling_offer(spelling, name);
}

static ink_status refuse_name(const char *name, ink_error *error) {
    char known[INK_MESSAGE_SIZE] = "";
    ink_spelling spelling = {.typed = name};
    for (const struct structure *next = structures; next->name; next++) {
        offer(next->name, &spelling, known);
    }
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        offer(mesh_names[mesh], &spelling, known);
    }
    return spelling.nearest
               ? app_fail(error, INK_ERROR_UNKNOWN,
                          "\"%.48s\" is not built in; did you mean \"%s\"? There are %s", name,
                          spelling.nearest, known)
               : app_fail(error, INK_ERROR_UNKNOWN, "\"%.48s\" is not built in; there are %s", name,
                          known);
}

ink_status builtin_model(const char *name, ink_model *model, ink_error *error) {
    *model = (ink_model){0};
    if (!builtin_exists(name)) {
        return refuse_name(name, error);
    }
    int mesh = find_mesh(name);
    mesh_sketch *scratch = calloc(1, sizeof *scratch);
    bool built = scratch && (mesh == INK_NONE ? find_structure(name)->build(scratch, model)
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
