/* Bakes the film's pages on the scene's threads, and writes each as a mesh with its textures. */
#include "export/film.h"

#include <stdlib.h>

#include "common/vec3.h"
#include "export/models.h"

enum { COLOR, FINISH, EMISSION, MAPS, RGBA = 4 };

typedef struct baking {
    const paint_film *film;
    const scene *stage;
    ink_bake_image *textures;
    bool wanted[MAPS];
    ink_look common; /* of every layer, where a map is not wanted */
    float emission_scale;
    glb_png (*pngs)[MAPS]; /* by page */
} baking;

static uint32_t page_height(const paint_film *film, uint32_t page) {
    return page + 1 < film->page_count ? FILM_PAGE_SIDE : film->last_page_height;
}

/* The whole chart is baked, padding too, so that filtering finds true paint round its pieces. */
static bool bake_chart(const paint_film *film, const ink_world *world, const film_chart *chart,
                       ink_bake_desc desc) {
    static const uint32_t windings[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 3, 1, 0, 2, 3}};
    const film_face *face = &film->faces[chart->face];
    const int depth_axis = film_axis(face->facing, 2);
    double positions[4][3];
    float uvs[4][2];
    for (int corner = 0; corner < 4; corner++) {
        double *at = positions[corner];
        at[depth_axis] = vec3_part(face->corners[0].position, depth_axis);
        for (int own = 0; own < 2; own++) {
            const int axis = film_axis(face->facing, own);
            const uint32_t step = corner >> own & 1 ? chart->size[own] : 0;
            at[axis] = (double)(chart->min[own] + step) * film->texel;
            at[depth_axis] -= (at[axis] - vec3_part(face->corners[0].position, axis)) *
                              vec3_part(face->normal, axis) / vec3_part(face->normal, depth_axis);
            uvs[corner][own] =
                (float)(chart->place[own] + step) / (float)(own ? desc.height : desc.width);
        }
    }
    const ink_model_part quad = {.vertex_count = 4,
                                 .triangle_count = 2,
                                 .positions = positions[0],
                                 .indices = (uint32_t *)windings[face->facing % 2]};
    ink_mesh mesh;
    ink_model_part_mesh(&quad, &mesh);
    desc.surface = face->surface;
    desc.mesh = &mesh;
    desc.uvs = uvs[0];
    desc.uv_count = 4;
    return ink_bake(world, &desc, NULL, 0, NULL) == INK_OK;
}

static void bake_page(void *context, uint32_t page) {
    const baking *work = context;
    const paint_film *film = work->film;
    ink_bake_desc desc;
    ink_bake_desc_init(&desc, sizeof desc);
    desc.width = FILM_PAGE_SIDE;
    desc.height = page_height(film, page);
    desc.padding = 0;
    desc.textures = work->textures;
    desc.texture_count = work->stage->assets.texture_count;
    const size_t texels = (size_t)desc.width * desc.height;
    desc.marks = calloc(texels, 1 + MAPS * RGBA);
    uint8_t **maps[MAPS] = {&desc.color, &desc.finish, &desc.emission};
    bool baked = desc.marks != NULL;
    for (size_t map = 0; baked && map < MAPS; map++) {
        *maps[map] = work->wanted[map] ? desc.marks + texels * (1 + map * RGBA) : NULL;
    }
    for (const film_chart *chart = film->charts; baked && chart < film->charts + film->chart_count;
         chart++) {
        baked = chart->page != page || bake_chart(film, work->stage->world, chart, desc);
    }
    for (int map = 0; baked && map < MAPS; map++) {
        if (work->wanted[map]) {
            work->pngs[page][map] = glb_encode(&(ink_image){*maps[map], desc.width, desc.height});
        }
    }
    free(desc.marks);
}

static void add_outline(const paint_film *film, const film_piece *piece, double lift,
                        ink_model_part *part) {
    const film_chart *chart = &film->charts[piece->chart];
    const double sides[] = {FILM_PAGE_SIDE, page_height(film, chart->page)};
    film_vertex corners[FILM_MOST_CORNERS];
    const int count = film_outline(film, piece, corners);
    const uint32_t first = part->vertex_count;
    for (int corner = 0; corner < count; corner++) {
        const size_t vertex = part->vertex_count++;
        const ink_vec3 lifted = vec3_along(corners[corner].position, corners[corner].lift, lift);
        for (int axis = 0; axis < 3; axis++) {
            part->positions[3 * vertex + axis] = vec3_part(lifted, axis);
            part->normals[3 * vertex + axis] = (float)vec3_part(corners[corner].normal, axis);
        }
        for (int own = 0; own < 2; own++) {
            const double texels = vec3_part(corners[corner].position,
                                            film_axis(film->faces[piece->face].facing, own)) /
                                  film->texel;
            part->uvs[2 * vertex + own] =
                (float)((texels - (double)chart->min[own] + chart->place[own]) / sides[own]);
        }
        if (corner >= 2) {
            uint32_t *indices = &part->indices[3 * (size_t)part->triangle_count++];
            indices[0] = first;
            indices[1] = (uint32_t)vertex - 1;
            indices[2] = (uint32_t)vertex;
        }
    }
}

static ink_model_part *shape_page(const paint_film *film, uint32_t page, double lift,
                                  ink_model *model) {
    uint32_t most = 0;
    for (size_t index = 0; index < film->piece_count; index++) {
        most += film->charts[film->pieces[index].chart].page == page ? FILM_MOST_CORNERS : 0;
    }
    ink_model_part *part =
        ink_model_add_part(model, "", "paint", most, most, INK_PART_NORMALS | INK_PART_UVS);
    if (part == NULL) {
        return NULL;
    }
    part->vertex_count = part->triangle_count = 0;
    part->alpha_mode = INK_ALPHA_BLEND;
    for (size_t index = 0; index < film->piece_count; index++) {
        if (film->charts[film->pieces[index].chart].page == page) {
            add_outline(film, &film->pieces[index], lift, part);
        }
    }
    return part;
}

static void write_page(const baking *work, uint32_t page, double lift, glb_file *file,
                       json_t *nodes) {
    int textures[MAPS];
    for (int map = 0; map < MAPS; map++) {
        textures[map] =
            work->wanted[map] ? glb_add_texture(file, work->pngs[page][map], false) : INK_NONE;
    }
    ink_model model = {0};
    ink_model_part *part = shape_page(work->film, page, lift, &model);
    file->failed |= part == NULL;
    if (part != NULL && part->triangle_count > 0) {
        part->roughness = work->wanted[FINISH] ? 1 : work->common.roughness;
        part->metalness = work->wanted[FINISH] ? 1 : work->common.metalness;
        json_t *material = export_material(part, textures[COLOR]);
        export_set_texture(json_object_get(material, "pbrMetallicRoughness"),
                           "metallicRoughnessTexture", textures[FINISH]);
        export_set_texture(material, "emissiveTexture", textures[EMISSION]);
        if (work->wanted[EMISSION]) {
            export_set_emission(file, material, (ink_color){1, 1, 1}, work->emission_scale);
        }
        const ink_box bounds = ink_model_bounds(&model);
        const ink_vec3 origin = vec3_mix(bounds.min, bounds.max, 0.5);
        json_t *mesh = json_pack("{ss s[o]}", "name", "paint", "primitives",
                                 export_primitive(file, part, origin, material));
        json_t *node = glb_node("paint", origin);
        json_object_set_new(node, "mesh", json_integer(glb_add(file, "meshes", mesh)));
        json_array_append_new(nodes, json_integer(glb_add(file, "nodes", node)));
    }
    ink_model_free(&model);
}

static void choose_maps(baking *work) {
    const ink_world *world = work->stage->world;
    for (int32_t layer = 0; layer < ink_layer_count(world); layer++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        ink_layer_get_look(world, layer, &look, NULL);
        work->common = layer == 0 ? look : work->common;
        work->wanted[FINISH] |=
            look.roughness != work->common.roughness || look.metalness != work->common.metalness;
        work->wanted[EMISSION] |= look.emission > 0;
        work->emission_scale = fmaxf(work->emission_scale, look.emission);
    }
}

void film_write(const paint_film *film, scene *stage, double lift, glb_file *file, json_t *nodes) {
    baking work = {.film = film, .stage = stage, .wanted[COLOR] = true, .emission_scale = 1};
    choose_maps(&work);
    work.pngs = glb_allocate(file, film->page_count, sizeof *work.pngs);
    work.textures = glb_allocate(file, stage->assets.texture_count, sizeof *work.textures);
    if (work.pngs != NULL && work.textures != NULL) {
        for (uint32_t index = 0; index < stage->assets.texture_count; index++) {
            const ink_image *image = &stage->assets.textures[index];
            work.textures[index] = (ink_bake_image){image->pixels, image->width, image->height};
        }
        scene_parallel_for(stage, bake_page, &work, film->page_count);
        for (uint32_t page = 0; page < film->page_count; page++) {
            write_page(&work, page, lift, file, nodes);
        }
    }
    free(work.pngs);
    free(work.textures);
}
