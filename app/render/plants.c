/* Asks the world what is in view, and draws it variety by variety. */
#include "render/plants.h"

#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "render/mesh.h"
#include "render/tint.h"

#define SWAY_MARGIN 0.6 /* metres that wind and the spring of growing add to a tree's reach */
#define NO_LIMIT 1e18F
#define GHOST_OPACITY 0.45F
#define GHOST_GLOW 0.8F

static const ink_color ghost_color = {0.06F, 0.6F, 1};

struct plant_species {
    render_mesh mesh;
    ink_box bounds;
};

static void free_species(render_plants *plants) {
    for (uint32_t index = 0; index < plants->species_count; index++) {
        mesh_free(&plants->species[index].mesh);
    }
    free(plants->species);
    plants->species_count = 0;
}

static bool has_translucent_material(const scene *source) {
    bool found = false;
    for (int32_t asset = 0; !found && ink_asset_name(source->world, asset); asset++) {
        const ink_look *material = scene_material(source, asset);
        found = material && material->opacity < 1;
    }
    return found;
}

ink_status plants_load(render_plants *plants, const scene *source, ink_error *error) {
    uint32_t count = 0;
    while (ink_mesh_name(source->world, (int32_t)count)) {
        count++;
    }
    free_species(plants);
    /* A mesh's bounds may have changed, and with them the transforms of its instances. */
    batches_free(&plants->batches);
    plants->source = source;
    plants->any_translucent = has_translucent_material(source);
    plants->species = calloc(count + 1, sizeof *plants->species);
    ink_status status = plants->species ? INK_OK : app_out_of_memory(error);
    for (int32_t mesh = 0; status == INK_OK && mesh < (int32_t)count; mesh++) {
        plant_species *species = &plants->species[plants->species_count++];
        const ink_model *model = scene_mesh_model(source, mesh);
        if (model) {
            species->bounds = ink_model_bounds(model);
            status = mesh_create(&species->mesh, model, (ink_vec3){0, 0, 0}, error);
        }
    }
    return status;
}

void plants_free(render_plants *plants) {
    free_species(plants);
    batches_free(&plants->batches);
    garden_free(&plants->garden);
    free(plants->draws);
    *plants = (render_plants){0};
}

static bool has_ghosts(const ink_world *world) {
    ink_variety variety;
    for (int32_t number = 0;
         ink_variety_get(world, number, &variety, sizeof variety, NULL) == INK_OK; number++) {
        if (variety.ghost && variety.instance_count > 0) {
            return true;
        }
    }
    return false;
}

ink_status plants_update(render_plants *plants, float now, ink_error *error) {
    const ink_world *world = plants->source->world;
    garden_settle(&plants->garden, now);
    plants->any_ghosts = has_ghosts(world);
    return batches_survey(&plants->batches, world) &&
                   batches_upload_wilting(&plants->batches, world, &plants->garden,
                                          &plants->wilting)
               ? INK_OK
               : app_out_of_memory(error);
}

ink_box plants_including(const render_plants *plants, ink_box box) {
    const ink_box *bounds = &plants->batches.bounds;
    return plants->batches.has_bounds ? box_including(box_including(box, bounds->min), bounds->max)
                                      : box;
}

/* How a variety is drawn at one level of detail. */
typedef struct plant_outfit {
    ink_variety variety;
    const render_mesh *mesh;
    bool coated;
    ink_look coat;
} plant_outfit;

/* False if the pass does not draw the variety. */
static bool dress(const render_plants *plants, const render_pass *pass, int32_t number, int32_t lod,
                  plant_outfit *outfit) {
    ink_variety *variety = &outfit->variety;
    if (ink_variety_get(plants->source->world, number, variety, sizeof *variety, NULL) != INK_OK) {
        return false;
    }
    const ink_look *material = scene_material(plants->source, variety->material);
    outfit->mesh = &plants->species[variety->lod_meshes[lod]].mesh;
    outfit->coated = material || variety->debug_value >= 0 || variety->ghost;
    ink_look_init(&outfit->coat, sizeof outfit->coat);
    if (variety->ghost) {
        outfit->coat.color = ghost_color;
        outfit->coat.roughness = 1;
        outfit->coat.emission = GHOST_GLOW;
        outfit->coat.opacity = GHOST_OPACITY;
    } else if (variety->debug_value >= 0) {
        outfit->coat.color = backend_color(variety->backend);
        outfit->coat.roughness = 1;
    } else if (material) {
        outfit->coat = *material;
    }
    return pass->purpose == PASS_SHADOW
               ? variety->shadow
               : (outfit->coat.opacity < 1) == (pass->purpose == PASS_GLASS);
}

static float scaled_limit(double distance, const render_pass *pass) {
    return distance > 0 ? (float)distance * pass->quality->distance_scale : NO_LIMIT;
}

static const render_shader *use_part(const render_plants *plants, const plant_outfit *outfit,
                                     const mesh_part *part, const render_pass *pass) {
    const ink_variety *variety = &outfit->variety;
    /* Plants are not sorted by depth, so translucent leaves are cut out instead. */
    uint32_t features =
        (part->glass && part->texture ? SHADER_CUTOUT : 0) | (outfit->coated ? SHADER_COATED : 0);
    const render_shader *shader = mesh_use_part(outfit->mesh, part, pass, SHADER_PLANT, features);
    if (!shader) {
        return NULL;
    }
    const GLint *uniforms = shader->uniforms;
    const ink_box *bounds = &plants->species[variety->mesh].bounds;
    double foot = variety->pivot == INK_PIVOT_BASE ? bounds->min.y : 0;
    double height = fmax(bounds->max.y - foot, 0.25 * vec3_distance(bounds->min, bounds->max));
    glUniform4f(uniforms[UNIFORM_GROWTH], (float)foot, (float)height,
                variety->vertex_animation != 0, part->double_sided);
    glUniform2f(uniforms[UNIFORM_DISTANCES], scaled_limit(variety->thin_distance, pass),
                scaled_limit(variety->cull_distance, pass));
    if (outfit->coated) {
        const ink_look *coat = &outfit->coat;
        glUniform4f(uniforms[UNIFORM_COLOR], coat->color.r, coat->color.g, coat->color.b,
                    part->color[3]);
        glUniform4f(uniforms[UNIFORM_MATERIAL], coat->roughness, coat->metalness, part->material[2],
                    part->material[3]);
        glUniform4f(uniforms[UNIFORM_COAT], coat->emission, coat->opacity, (float)coat->texture,
                    coat->texture_size);
    }
    return shader;
}

static void draw_batch(const plant_batch *batch, const mesh_part *part, const render_pass *pass,
                       const render_shader *shader) {
    batches_bind(batch);
    pass_set_origin(pass, shader, batch->origin);
    mesh_draw_chunk(&part->whole, batch->count);
}

/* The draws share a variety and a level of detail. */
static void draw_clusters(render_plants *plants, const ink_draw *draws, uint32_t count,
                          const render_pass *pass) {
    plant_outfit outfit;
    if (!dress(plants, pass, draws->variety, draws->lod, &outfit)) {
        return;
    }
    for (uint32_t index = 0; index < outfit.mesh->part_count; index++) {
        const mesh_part *part = &outfit.mesh->parts[index];
        const render_shader *shader = use_part(plants, &outfit, part, pass);
        for (const ink_draw *draw = draws; shader && draw < draws + count; draw++) {
            plant_batch batch;
            if (batches_fetch(&plants->batches, plants->source->world, &plants->garden, draw,
                              &batch)) {
                draw_batch(&batch, part, pass, shader);
            } else {
                app_out_of_memory(&plants->failure);
            }
        }
    }
}

static void draw_wilting(const render_plants *plants, const render_pass *pass) {
    const garden_wilting *wilting = plants->garden.wilting;
    plant_batch batch = plants->wilting;
    for (uint32_t end = 0; batch.first < plants->wilting.count; batch.first = end) {
        int32_t variety = wilting[batch.first].instance.variety;
        while (end < plants->wilting.count && wilting[end].instance.variety == variety) {
            end++;
        }
        batch.count = end - batch.first;
        plant_outfit outfit;
        bool shown = dress(plants, pass, variety, 0, &outfit);
        for (uint32_t index = 0; shown && index < outfit.mesh->part_count; index++) {
            const mesh_part *part = &outfit.mesh->parts[index];
            const render_shader *shader = use_part(plants, &outfit, part, pass);
            if (shader) {
                draw_batch(&batch, part, pass, shader);
            }
        }
    }
}

/* Near ones first, which hide the most. The origin settles ties, so that pictures repeat. */
static int order_draws(const void *first, const void *second) {
    const ink_draw *one = first;
    const ink_draw *other = second;
    const double gaps[] = {one->variety - other->variety, one->distance - other->distance,
                           one->origin.x - other->origin.x, one->origin.y - other->origin.y,
                           one->origin.z - other->origin.z};
    for (size_t index = 0; index < sizeof gaps / sizeof *gaps; index++) {
        if (gaps[index] != 0) {
            return gaps[index] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* Fills `plants->draws`, and returns how many there are. */
static uint32_t cull(render_plants *plants, const render_pass *pass) {
    ink_cull_desc desc;
    ink_cull_desc_init(&desc, sizeof desc);
    desc.shadow_pass = pass->purpose == PASS_SHADOW;
    desc.all_backends = true;
    desc.eye = desc.origin = pass->eye;
    memcpy(desc.view_projection, pass->view_projection.raw, sizeof desc.view_projection);
    desc.distance_scale = pass->quality->distance_scale;
    desc.margin = SWAY_MARGIN;
    uint32_t count = 0;
    while (ink_clusters_cull(plants->source->world, &desc, plants->draws, plants->draw_capacity,
                             sizeof *plants->draws, &count, &plants->failure) == INK_OK) {
        if (count <= plants->draw_capacity) {
            return count;
        }
        ink_draw *grown = realloc(plants->draws, (size_t)2 * count * sizeof *grown);
        if (!grown) {
            app_out_of_memory(&plants->failure);
            break;
        }
        plants->draws = grown;
        plants->draw_capacity = 2 * count;
    }
    return 0;
}

void plants_draw(render_plants *plants, render_pass *pass) {
    if (plants->failure.status != INK_OK ||
        (pass->purpose == PASS_GLASS && !plants->any_translucent && !plants->any_ghosts)) {
        return;
    }
    uint32_t count = cull(plants, pass);
    const ink_draw *draws = plants->draws;
    if (count > 0) {
        qsort(plants->draws, count, sizeof *draws, order_draws);
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && draws[end].variety == draws[first].variety &&
               draws[end].lod == draws[first].lod) {
            end++;
        }
        draw_clusters(plants, &draws[first], end - first, pass);
    }
    draw_wilting(plants, pass);
}
