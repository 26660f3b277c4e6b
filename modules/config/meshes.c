/* Reads the meshes of a tier or a spawn node, and the materials that they name. */
#include "reader.h"

#include <string.h>

static bool read_material(config_reader *reader, const config_entry *entry, void *desc) {
    ink_config *config = desc;
    ink_config_material *material = &config->materials[config->material_count];
    material->name = config_keep(reader, "%s", entry->key);
    config->material_count += material->name != NULL;
    ink_look_init(&material->look, sizeof material->look);
    return material->name != NULL &&
           config_read_mapping(reader, entry,
                               &(config_schema){INK_SECTION_LOOK, .desc = &material->look});
}

bool config_read_materials(config_reader *reader, const config_entry *entry) {
    ink_config *config = reader->config;
    config->materials =
        config_allocate(reader, config_pair_count(entry->value), sizeof *config->materials);
    return config->materials != NULL &&
           config_read_named(reader, entry, "material", read_material, config);
}

static bool check_material(config_reader *reader, const config_entry *entry, const char *name) {
    ink_spelling spelling = {.typed = name};
    for (uint32_t index = 0; index < reader->config->material_count; index++) {
        if (strcmp(reader->config->materials[index].name, name) == 0) {
            return true;
        }
        ink_spelling_offer(&spelling, reader->config->materials[index].name);
    }
    return config_fail_unknown(reader, entry, "material", &spelling, "list it under \"materials\"");
}

static bool add_model(config_reader *reader, const config_entry *entry, const char *name) {
    return name == NULL ||
           config_add_asset(reader, entry, "mesh", name, reader->options.builtin_meshes,
                            &reader->config->meshes);
}

/* A lone name is short for {mesh: NAME}. */
static bool read_mesh(config_reader *reader, const config_entry *entry, ink_tier_mesh *mesh) {
    ink_tier_mesh_init(mesh, sizeof *mesh);
    if (config_text(entry->value) != NULL) {
        const ink_field *field = ink_config_find_field(INK_SECTION_TIER_MESH, "mesh");
        return config_read_field(reader, field, entry, mesh) &&
               add_model(reader, entry, mesh->mesh);
    }
    const config_schema schema = {
        .section = INK_SECTION_TIER_MESH, .desc = mesh, .required = "mesh"};
    const config_entry name = config_lookup(reader, entry->value, "mesh");
    const config_entry lods = config_lookup(reader, entry->value, "lods");
    const config_entry material = config_lookup(reader, entry->value, "material");
    bool fine = config_read_mapping(reader, entry, &schema);
    fine &= add_model(reader, &name, mesh->mesh);
    for (uint32_t lod = 0; lod < mesh->lods.count; lod++) {
        fine &= add_model(reader, &lods, mesh->lods.names[lod]);
    }
    return (mesh->material == NULL || check_material(reader, &material, mesh->material)) && fine;
}

bool config_read_meshes(config_reader *reader, const config_entry *entry,
                        const ink_tier_mesh **result, uint32_t *count) {
    ink_tier_mesh *meshes = config_begin_list(reader, entry, UINT32_MAX, sizeof *meshes);
    bool fine = meshes != NULL;
    *result = meshes;
    for (*count = 0; meshes != NULL && *count < config_element_count(entry->value); ++*count) {
        const config_entry element = config_element(reader, entry, *count);
        fine &= read_mesh(reader, &element, &meshes[*count]);
    }
    return fine;
}
