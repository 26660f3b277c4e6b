/* Gives a part its material: name, base colour, alpha, and base texture with its UVs. */
#include "import.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Stands in for a roughness that varies by a map, which is not read. */
static const float typical_roughness = 0.7F;

static ink_status load_texture(const model_import *import, const struct aiString *name,
                               ink_image *image, ink_error *error) {
    for (uint32_t index = 0; index < import->scene->mNumTextures; index++) {
        const struct aiTexture *texture = import->scene->mTextures[index];
        bool named = name->data[0] == '*' ? strtoul(name->data + 1, NULL, 10) == index
                                          : strcmp(name->data, texture->mFilename.data) == 0;
        if (named && texture->mHeight == 0) {
            model_file bytes = {(uint8_t *)texture->pcData, texture->mWidth};
            return ink_model_image_decode(&bytes, "an embedded image", image, error);
        }
    }
    char path[PATH_MAX];
    ink_model_side_path(import, name->data, path);
    return ink_image_load(path, image, error);
}

/* Each image is decoded once. One that cannot be read leaves the level paintable, with a warning.
 */
static int32_t find_texture(model_import *import, const struct aiString *name) {
    const json_t *known = json_object_get(import->texture_numbers, name->data);
    if (known != NULL) {
        return (int32_t)json_integer_value(known);
    }
    ink_model *model = import->model;
    ink_image *textures = realloc(model->textures, (model->texture_count + 1) * sizeof *textures);
    ink_error fault = {INK_ERROR_MEMORY, "out of memory"};
    int32_t number = INK_NONE;
    if (textures != NULL) {
        model->textures = textures;
        if (load_texture(import, name, &textures[model->texture_count], &fault) == INK_OK) {
            number = (int32_t)model->texture_count++;
        }
    }
    if (number == INK_NONE) {
        ink_model_import_warn(import, "a texture is left out: %s", fault.message);
    }
    json_object_set_new_nocheck(import->texture_numbers, name->data, json_integer(number));
    return number;
}

/* `transform` is the texture's KHR_texture_transform, or NULL. */
static void copy_uvs(const struct aiVector3D *source, const json_t *transform,
                     ink_model_part *part) {
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    ink_model_gltf_numbers(transform, "offset", offset, 2);
    ink_model_gltf_numbers(transform, "scale", scale, 2);
    double angle = json_number_value(json_object_get(transform, "rotation"));
    double cosine = cos(angle);
    double sine = sin(angle);
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        double u = source[vertex].x * scale[0];
        double v = source[vertex].y * scale[1];
        part->uvs[2 * vertex] = (float)(offset[0] + cosine * u + sine * v);
        part->uvs[2 * vertex + 1] = (float)(offset[1] - sine * u + cosine * v);
    }
}

static void import_texture(model_import *import, const model_placement *placement,
                           const struct aiMaterial *material, const json_t *shading,
                           ink_model_part *part) {
    const json_t *reference = json_object_get(shading, "baseColorTexture");
    const json_t *transform =
        json_object_get(json_object_get(reference, "extensions"), "KHR_texture_transform");
    size_t set = ink_model_gltf_integer(
        json_object_get(transform, "texCoord") != NULL ? transform : reference, "texCoord");
    if (set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || placement->mesh->mTextureCoords[set] == NULL) {
        set = 0;
    }
    char attribute[sizeof "TEXCOORD_0"] = "TEXCOORD_0";
    attribute[strlen(attribute) - 1] += (char)set;
    const json_t *uvs = ink_model_gltf_attribute(import->document, placement->primitive, attribute);
    if (uvs != NULL && !ink_model_gltf_is_float(uvs)) {
        ink_model_import_warn(import, "a texture is left out: its UVs are integers, not floats");
        return;
    }
    copy_uvs(placement->mesh->mTextureCoords[set], transform, part);
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &name) ==
        aiReturn_SUCCESS) {
        part->texture = find_texture(import, &name);
    } else if (reference != NULL) {
        ink_model_import_warn(import, "a texture is left out: it has no PNG or JPEG image, and "
                                      "WebP and KTX are not read");
    }
}

static float number_or(const json_t *object, const char *key, float otherwise) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? (float)json_number_value(number) : otherwise;
}

static void import_gltf_look(const json_t *source, const json_t *shading, ink_model_part *part) {
    if (json_object_get(shading, "metallicRoughnessTexture") != NULL) {
        part->roughness = number_or(shading, "roughnessFactor", 1) * typical_roughness;
    } else if (shading != NULL) {
        part->roughness = number_or(shading, "roughnessFactor", 1);
        part->metalness = number_or(shading, "metallicFactor", 1);
    }
    if (json_object_get(json_object_get(source, "extensions"), "KHR_materials_unlit") != NULL) {
        part->metalness = 0;
    }
    const char *mode = json_string_value(json_object_get(source, "alphaMode"));
    if (mode != NULL && strcmp(mode, "OPAQUE") != 0) {
        part->alpha_mode = strcmp(mode, "MASK") == 0 ? INK_ALPHA_MASK : INK_ALPHA_BLEND;
    }
    part->alpha_cutoff = number_or(source, "alphaCutoff", part->alpha_cutoff);
    part->double_sided = json_is_true(json_object_get(source, "doubleSided"));
}

/* In these formats a texture takes the colour's place. */
static void import_other_look(const struct aiMaterial *material, ink_model_part *part) {
    if (part->texture != INK_NONE || part->colors != NULL) {
        part->color[0] = part->color[1] = part->color[2] = 1;
    }
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &part->color[3], &(unsigned){1});
    part->alpha_mode = part->color[3] < 1 ? INK_ALPHA_BLEND : INK_ALPHA_OPAQUE;
}

ink_status ink_model_import_material(model_import *import, const model_placement *placement,
                                     ink_model_part *part) {
    if (placement->mesh->mMaterialIndex >= import->scene->mNumMaterials) {
        return INK_OK;
    }
    /* Scans often leave their library's only material unnamed. Assimp's default comes before it. */
    const bool implied = import->names_no_material && import->scene->mNumMaterials == 2;
    const struct aiMaterial *material =
        import->scene->mMaterials[implied ? 1 : placement->mesh->mMaterialIndex];
    const json_t *source = ink_model_gltf_item(import->document, "materials",
                                               json_object_get(placement->primitive, "material"));
    const json_t *shading = json_object_get(source, "pbrMetallicRoughness");
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    memcpy(part->color, &color, sizeof part->color);
    if (part->uvs != NULL) {
        import_texture(import, placement, material, shading, part);
    }

    struct aiString assimp_name = {0};
    const char *name = json_string_value(json_object_get(source, "name"));
    if (import->document != NULL) {
        import_gltf_look(source, shading, part);
    } else {
        import_other_look(material, part);
        aiGetMaterialString(material, AI_MATKEY_NAME, &assimp_name);
        name = strcmp(assimp_name.data, AI_DEFAULT_MATERIAL_NAME) != 0 ? assimp_name.data : NULL;
    }
    free(part->material);
    part->material = strdup(name != NULL ? name : "");
    return part->material != NULL ? INK_OK : ink_model_out_of_memory(import->error);
}
