/* Bakes the film's pages on the scene's threads, and writes each as meshes with its textures. */
#include "export/film.h"

#include <stdlib.h>

#include "common/box.h"
#include "common/vec3.h"
#include "export/blocks.h"
#include "export/models.h"

enum { RGBA = 4 };

typedef struct baking {
    const paint_film *film;
    const scene *stage;
    ink_bake_image *textures;
    bool wanted[FILM_MAPS];
    ink_look common; /* of every layer, where a map is not wanted */
    float emission_scale;
    glb_png (*pngs)[FILM_MAPS]; /* by page */
} baking;

static uint32_t page_height(const paint_film *film, uint32_t page) {
    return page + 1 < film->page_count ? FILM_PAGE_SIDE : film->last_page_height;
}

/* With a lift it is in the world, and with none in rest space, for baking. A finer canvas is lifted
 * less, but not by the whole ratio, or it would flicker from a few metres away. */
static void add_outline(const paint_film *film, const film_piece *piece, double lift,
                        ink_model_part *part) {
    const film_chart *chart = &film->charts[piece->chart];
    const double sides[] = {FILM_PAGE_SIDE, page_height(film, chart->page)};
    film_vertex corners[FILM_MOST_CORNERS];
    const int count = film_outline(film, piece, corners);
    const film_face *face = &film->faces[piece->face];
    const bool turned = lift > 0 && face->mirrored;
    const uint32_t first = part->vertex_count;
    for (int corner = 0; corner < count; corner++) {
        const size_t vertex = part->vertex_count++;
        const ink_vec3 lifted = lift > 0 ? vec3_along(corners[corner].place, corners[corner].lift,
                                                      lift / sqrt(face->detail))
                                         : vec3_scaled(corners[corner].position, 1 / face->detail);
        for (int axis = 0; axis < 3; axis++) {
            part->positions[3 * vertex + axis] = vec3_part(lifted, axis);
            part->normals[3 * vertex + axis] = (float)vec3_part(corners[corner].normal, axis);
        }
        for (int own = 0; own < 2; own++) {
            const double texels =
                vec3_part(corners[corner].position, film_axis(face->facing, own)) / film->texel;
            part->uvs[2 * vertex + own] =
                (float)((texels - (double)chart->min[own] + chart->place[own]) / sides[own]);
        }
        if (corner >= 2) {
            uint32_t *indices = &part->indices[3 * (size_t)part->triangle_count++];
            indices[0] = first;
            indices[turned ? 2 : 1] = (uint32_t)vertex - 1;
            indices[turned ? 1 : 2] = (uint32_t)vertex;
        }
    }
}

static ink_model_part *add_part(ink_model *model, size_t piece_count) {
    const uint32_t most = FILM_MOST_CORNERS * (uint32_t)piece_count;
    ink_model_part *part =
        ink_model_add_part(model, "", "paint", most, most, INK_PART_NORMALS | INK_PART_UVS);
    if (part != NULL) {
        part->vertex_count = part->triangle_count = 0;
        part->alpha_mode = INK_ALPHA_BLEND;
    }
    return part;
}

static bool bake_chart(const baking *work, const film_chart *chart, const film_page *page) {
    const paint_film *film = work->film;
    ink_model model = {0};
    ink_model_part *part = add_part(&model, chart->piece_count);
    bool baked = part != NULL;
    for (size_t index = 0; baked && index < chart->piece_count; index++) {
        add_outline(film, &film->pieces[chart->first_piece + index], 0, part);
    }
    if (baked && part->triangle_count > 0) {
        ink_mesh mesh;
        ink_model_part_mesh(part, &mesh, sizeof mesh);
        ink_bake_desc desc;
        ink_bake_desc_init(&desc, sizeof desc);
        desc.surface = film->faces[film->pieces[chart->first_piece].face].surface;
        desc.mesh = &mesh;
        desc.uvs = part->uvs;
        desc.uv_count = part->vertex_count;
        desc.width = FILM_PAGE_SIDE;
        desc.height = page->height;
        desc.padding = FILM_PADDING;
        desc.marks = page->marks;
        desc.color = page->maps[FILM_COLOR];
        desc.finish = page->maps[FILM_FINISH];
        desc.emission = page->maps[FILM_EMISSION];
        desc.textures = work->textures;
        desc.texture_count = work->stage->assets.texture_count;
        baked = ink_bake(work->stage->world, &desc, NULL, 0, NULL) == INK_OK;
        film_print_decals(film, chart, page);
    }
    ink_model_free(&model);
    return baked;
}

static void bake_page(void *context, uint32_t number) {
    const baking *work = context;
    const paint_film *film = work->film;
    film_page page = {.height = page_height(film, number)};
    const size_t texels = (size_t)FILM_PAGE_SIDE * page.height;
    page.marks = calloc(texels, 1 + FILM_MAPS * RGBA);
    bool baked = page.marks != NULL;
    for (size_t map = 0; baked && map < FILM_MAPS; map++) {
        page.maps[map] = work->wanted[map] ? page.marks + texels * (1 + map * RGBA) : NULL;
    }
    for (const film_chart *chart = film->charts; baked && chart < film->charts + film->chart_count;
         chart++) {
        baked = chart->page != number || bake_chart(work, chart, &page);
    }
    baked = baked && film_bleed(&page);
    for (int map = 0; baked && map < FILM_MAPS; map++) {
        if (work->wanted[map]) {
            work->pngs[number][map] =
                glb_encode(&(ink_image){page.maps[map], FILM_PAGE_SIDE, page.height});
        }
    }
    free(page.marks);
}

typedef struct placed_piece {
    ink_vec3 place;
    size_t piece;
} placed_piece;

static int order_pieces(const void *first, const void *second) {
    const placed_piece *one = first;
    const placed_piece *other = second;
    const int order = order_blocks(one->place, other->place);
    return order != 0 ? order : (one->piece > other->piece) - (one->piece < other->piece);
}

/* Those of a page that have an area, block by block. `placed` has room for all of the film's. */
static size_t list_pieces(const paint_film *film, uint32_t page, placed_piece *placed) {
    size_t count = 0;
    for (const film_chart *chart = film->charts; chart < film->charts + film->chart_count;
         chart++) {
        for (size_t index = 0; chart->page == page && index < chart->piece_count; index++) {
            const size_t piece = chart->first_piece + index;
            film_vertex corners[FILM_MOST_CORNERS];
            if (film_outline(film, &film->pieces[piece], corners) > 2) {
                placed[count++] = (placed_piece){corners[0].place, piece};
            }
        }
    }
    qsort(placed, count, sizeof *placed, order_pieces);
    return count;
}

static int write_material(const baking *work, ink_model_part *part, const int textures[FILM_MAPS],
                          glb_file *file) {
    part->roughness = work->wanted[FILM_FINISH] ? 1 : work->common.roughness;
    part->metalness = work->wanted[FILM_FINISH] ? 1 : work->common.metalness;
    json_t *material = export_material(part, textures[FILM_COLOR]);
    export_set_texture(json_object_get(material, "pbrMetallicRoughness"),
                       "metallicRoughnessTexture", textures[FILM_FINISH]);
    export_set_texture(material, "emissiveTexture", textures[FILM_EMISSION]);
    if (work->wanted[FILM_EMISSION]) {
        export_set_emission(file, material, (ink_color){1, 1, 1}, work->emission_scale);
    }
    return glb_add(file, "materials", material);
}

static void write_block(const ink_model *model, int material, glb_file *file, json_t *nodes) {
    const ink_box bounds = ink_model_bounds(model);
    const ink_vec3 origin = box_center(&bounds);
    json_t *mesh = json_pack("{ss s[o]}", "name", "paint", "primitives",
                             export_primitive(file, model->parts, origin, material));
    json_t *node = glb_node("paint", origin);
    json_object_set_new(node, "mesh", json_integer(glb_add(file, "meshes", mesh)));
    json_array_append_new(nodes, json_integer(glb_add(file, "nodes", node)));
}

static void write_page(const baking *work, uint32_t page, double lift, glb_file *file,
                       json_t *nodes) {
    const paint_film *film = work->film;
    int textures[FILM_MAPS];
    for (int map = 0; map < FILM_MAPS; map++) {
        textures[map] =
            work->wanted[map] ? glb_add_texture(file, work->pngs[page][map], true) : INK_NONE;
    }
    placed_piece *placed = glb_allocate(file, film->piece_count, sizeof *placed);
    const size_t count = placed != NULL ? list_pieces(film, page, placed) : 0;
    int material = INK_NONE;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order_blocks(placed[first].place, placed[end].place) == 0) {
            end++;
        }
        ink_model model = {0};
        ink_model_part *part = add_part(&model, end - first);
        file->failed |= part == NULL;
        if (part != NULL) {
            for (size_t index = first; index < end; index++) {
                add_outline(film, &film->pieces[placed[index].piece], lift, part);
            }
            material = material != INK_NONE ? material : write_material(work, part, textures, file);
            write_block(&model, material, file, nodes);
        }
        ink_model_free(&model);
    }
    free(placed);
}

static void choose_maps(baking *work) {
    const ink_world *world = work->stage->world;
    for (int32_t layer = 0; layer < ink_layer_count(world); layer++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        ink_layer_get_look(world, layer, &look, NULL);
        work->common = layer == 0 ? look : work->common;
        work->wanted[FILM_FINISH] |=
            look.roughness != work->common.roughness || look.metalness != work->common.metalness;
        work->wanted[FILM_EMISSION] |= look.emission > 0;
        work->emission_scale = fmaxf(work->emission_scale, look.emission);
    }
}

void film_write(const paint_film *film, scene *stage, double lift, glb_file *file, json_t *nodes) {
    baking work = {.film = film, .stage = stage, .wanted[FILM_COLOR] = true, .emission_scale = 1};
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
