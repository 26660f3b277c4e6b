/* Brings a model's values within what glTF allows, and writes them. */
#include "export/models.h"

#include <stdlib.h>
#include <string.h>

#include "common/vec3.h"

static double unit_range(float value) {
    return fmin(fmax(value, 0), 1);
}

static void put(float *values, size_t index, ink_vec3 vector) {
    values[3 * index] = (float)vector.x;
    values[3 * index + 1] = (float)vector.y;
    values[3 * index + 2] = (float)vector.z;
}

static void set_attribute(glb_file *file, json_t *attributes, const char *name, const float *values,
                          size_t count, int width) {
    json_object_set_new(attributes, name,
                        json_integer(glb_add_attribute(file, values, count, width)));
}

static json_t *write_attributes(glb_file *file, const ink_model_part *part, ink_vec3 origin,
                                float *values) {
    const size_t count = part->vertex_count;
    json_t *attributes = json_object();
    for (size_t index = 0; index < count; index++) {
        const double *at = &part->positions[3 * index];
        const ink_vec3 offset = vec3_between(origin, (ink_vec3){at[0], at[1], at[2]});
        put(values, index, isfinite(vec3_length(offset)) ? offset : (ink_vec3){0, 0, 0});
    }
    set_attribute(file, attributes, "POSITION", values, count, 3);
    if (part->normals != NULL) {
        for (size_t index = 0; index < count; index++) {
            const float *given = &part->normals[3 * index];
            const ink_vec3 normal = vec3_unit((ink_vec3){given[0], given[1], given[2]});
            put(values, index, vec3_length(normal) > 0.5 ? normal : (ink_vec3){0, 1, 0});
        }
        set_attribute(file, attributes, "NORMAL", values, count, 3);
    }
    if (part->uvs != NULL) {
        for (size_t index = 0; index < 2 * count; index++) {
            values[index] = isfinite(part->uvs[index]) ? part->uvs[index] : 0;
        }
        set_attribute(file, attributes, "TEXCOORD_0", values, count, 2);
    }
    if (part->colors != NULL) {
        for (size_t index = 0; index < 4 * count; index++) {
            values[index] = (float)unit_range(part->colors[index]);
        }
        set_attribute(file, attributes, "COLOR_0", values, count, 4);
    }
    return attributes;
}

json_t *export_primitive(glb_file *file, const ink_model_part *part, ink_vec3 origin,
                         int material) {
    float *values = glb_allocate(file, 4 * (size_t)part->vertex_count, sizeof *values);
    json_t *attributes = values != NULL ? write_attributes(file, part, origin, values) : NULL;
    free(values);
    return json_pack("{so si si}", "attributes", attributes, "indices",
                     glb_add_indices(file, part->indices, 3 * (size_t)part->triangle_count),
                     "material", material);
}

void export_set_texture(json_t *owner, const char *key, int texture) {
    if (texture != INK_NONE) {
        json_object_set_new(owner, key, json_pack("{si}", "index", texture));
    }
}

json_t *export_material(const ink_model_part *part, int texture) {
    static const char *const modes[] = {
        [INK_ALPHA_OPAQUE] = "OPAQUE", [INK_ALPHA_MASK] = "MASK", [INK_ALPHA_BLEND] = "BLEND"};
    json_t *surface =
        json_pack("{s[ffff] sf sf}", "baseColorFactor", unit_range(part->color[0]),
                  unit_range(part->color[1]), unit_range(part->color[2]),
                  unit_range(part->color[3]), "roughnessFactor", unit_range(part->roughness),
                  "metallicFactor", unit_range(part->metalness));
    export_set_texture(surface, "baseColorTexture", texture);
    json_t *material =
        json_pack("{so so ss sb}", "name", json_text(part->material), "pbrMetallicRoughness",
                  surface, "alphaMode", modes[part->alpha_mode], "doubleSided", part->double_sided);
    if (part->alpha_mode == INK_ALPHA_MASK) {
        json_object_set_new(material, "alphaCutoff", json_real(unit_range(part->alpha_cutoff)));
    }
    return material;
}

void export_set_emission(glb_file *file, json_t *material, ink_color color, float strength) {
    static const char extension[] = "KHR_materials_emissive_strength";
    const float share = fminf(strength, 1);
    json_object_set_new(material, "emissiveFactor",
                        json_pack("[fff]", unit_range(share * color.r), unit_range(share * color.g),
                                  unit_range(share * color.b)));
    if (strength > 1) {
        glb_use(file, extension, false);
        json_object_set_new(material, "extensions",
                            json_pack("{s{sf}}", extension, "emissiveStrength", (double)strength));
    }
}

/* As in plant.vert, only the light and dark of the vertex colours stay. The caller frees them. */
static float *shades_of(glb_file *file, const ink_model_part *part) {
    const float darkest = 0.3F;
    const size_t count = 4 * (size_t)part->vertex_count;
    float *shades = part->colors != NULL ? glb_allocate(file, count, sizeof *shades) : NULL;
    for (size_t index = 0; shades != NULL && index < count; index++) {
        const float *own = &part->colors[index / 4 * 4];
        const float light = fmaxf(own[0], fmaxf(own[1], own[2]));
        shades[index] = index % 4 == 3 ? own[3] : darkest + (1 - darkest) * light;
    }
    return shades;
}

/* The part's own texture stays only where it cuts leaves out. */
static void put_on_coat(ink_model_part *part, const ink_look *coat) {
    part->texture = part->alpha_mode == INK_ALPHA_OPAQUE ? INK_NONE : part->texture;
    part->color[0] = coat->color.r;
    part->color[1] = coat->color.g;
    part->color[2] = coat->color.b;
    part->color[3] = coat->opacity;
    part->roughness = coat->roughness;
    part->metalness = coat->metalness;
    part->alpha_mode = coat->opacity < 1 ? INK_ALPHA_BLEND : part->alpha_mode;
}

/* `textures` has the file's number for each of the model's, plus one. */
static json_t *write_part(glb_file *file, const ink_model *model, ink_model_part part,
                          const model_manner *manner, int *textures) {
    part.double_sided |= manner->two_sided;
    float *shades = NULL;
    if (manner->coat != NULL) {
        part.colors = shades = shades_of(file, &part);
        put_on_coat(&part, manner->coat);
    }
    const bool textured = part.texture != INK_NONE && part.uvs != NULL;
    if (textured && textures[part.texture] == 0) {
        textures[part.texture] =
            1 + glb_add_texture(file, glb_encode(&model->textures[part.texture]), false);
    }
    json_t *material = export_material(&part, textured ? textures[part.texture] - 1 : INK_NONE);
    if (manner->coat != NULL && manner->coat->emission > 0) {
        export_set_emission(file, material, manner->coat->color, manner->coat->emission);
    }
    json_t *primitive =
        export_primitive(file, &part, manner->origin, glb_add(file, "materials", material));
    free(shades);
    return primitive;
}

/* glTF flips a normal for the back, which turns half of the grass dark. So the back is a part of
 * its own, with the front's normals. */
static json_t *write_back(glb_file *file, const ink_model *model, ink_model_part part,
                          const model_manner *manner, int *textures) {
    const size_t count = 3 * (size_t)part.triangle_count;
    uint32_t *reversed = glb_allocate(file, count, sizeof *reversed);
    if (reversed == NULL) {
        return NULL;
    }
    for (size_t index = 0; index < count; index++) {
        reversed[index] = part.indices[count - 1 - index];
    }
    part.indices = reversed;
    json_t *primitive = write_part(file, model, part, manner, textures);
    free(reversed);
    return primitive;
}

int export_model(glb_file *file, const char *name, const ink_model *model,
                 const model_manner *manner) {
    int *textures = glb_allocate(file, model->texture_count, sizeof *textures);
    json_t *primitives = json_array();
    for (uint32_t index = 0; textures != NULL && index < model->part_count; index++) {
        ink_model_part part = model->parts[index];
        if (part.triangle_count == 0) {
            continue;
        }
        if (manner->leafy && part.double_sided && part.normals != NULL) {
            part.double_sided = false;
            file->failed |= json_array_append_new(
                                primitives, write_back(file, model, part, manner, textures)) != 0;
        }
        file->failed |=
            json_array_append_new(primitives, write_part(file, model, part, manner, textures)) != 0;
    }
    free(textures);
    if (json_array_size(primitives) == 0) {
        json_decref(primitives);
        return INK_NONE;
    }
    return glb_add(file, "meshes",
                   json_pack("{so so}", "name", json_text(name), "primitives", primitives));
}

static double height_at(const ink_heightmap *map, double column, double row) {
    return map->samples[(size_t)fmin(fmax(row, 0), map->rows - 1) * map->columns +
                        (size_t)fmin(fmax(column, 0), map->columns - 1)];
}

bool export_terrain_model(const scene_object *object, ink_model *model) {
    const ink_heightmap *map = &object->heightmap;
    const ink_heightfield *field = &object->heightfield;
    const ink_vec3 origin = object->origin;
    static const float earth[3] = {0.25F, 0.3F, 0.17F};
    const uint32_t columns = map->columns;
    ink_model_part *part =
        ink_model_add_part(model, "", "terrain", columns * map->rows,
                           2 * (columns - 1) * (map->rows - 1), INK_PART_NORMALS);
    uint32_t *next_index = part != NULL ? part->indices : NULL;
    for (size_t vertex = 0; part != NULL && vertex < part->vertex_count; vertex++) {
        const double column = (double)(vertex % columns);
        const double row = floor((double)vertex / columns);
        part->positions[3 * vertex] = origin.x + column * field->spacing;
        part->positions[3 * vertex + 1] = origin.y + map->samples[vertex] * field->height_scale;
        part->positions[3 * vertex + 2] = origin.z + row * field->spacing;
        put(part->normals, vertex,
            (ink_vec3){(height_at(map, column - 1, row) - height_at(map, column + 1, row)) *
                           field->height_scale,
                       2 * field->spacing,
                       (height_at(map, column, row - 1) - height_at(map, column, row + 1)) *
                           field->height_scale});
        const uint32_t square[] = {0, columns, 1, 1, columns, columns + 1};
        const bool solid = column + 1 < columns && row + 1 < map->rows &&
                           (object->holes == NULL || !object->holes[vertex - vertex / columns]);
        for (int corner = 0; solid && corner < 6; corner++) {
            *next_index++ = (uint32_t)vertex + square[corner];
        }
    }
    if (part != NULL) {
        part->triangle_count = (uint32_t)((next_index - part->indices) / 3);
        memcpy(part->color, earth, sizeof earth);
    }
    return part != NULL;
}
