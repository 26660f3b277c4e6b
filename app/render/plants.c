/* The meshes and buffers of plants, and their thinning with distance. */
#include "render/plants.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "builtin/builtin.h"
#include "render/failure.h"
#include "render/mesh.h"

#define SWAY_MARGIN 1.3 /* how much wind and the spring of growing add to a plant's reach */

struct plant_species {
    render_mesh mesh;
    float reach; /* from the root to its farthest corner */
    float height;
    bool sways;
};

static bool is_vegetation(const char *name) {
    static const char *const words[] = {"grass", "flower", "plant", "bush",
                                        "fern",  "tree",   "pine",  "leaf"};
    const char *folder_end = strrchr(name, '/');
    for (const char *rest = folder_end ? folder_end : name; *rest; rest++) {
        for (size_t word = 0; word < sizeof words / sizeof *words; word++) {
            if (strncasecmp(rest, words[word], strlen(words[word])) == 0) {
                return true;
            }
        }
    }
    return false;
}

static ink_status create_species(plant_species *species, const scene *source, uint32_t number,
                                 ink_error *error) {
    const ink_vec3 root = {0, 0, 0};
    const char *name = ink_mesh_name(source->world, (int32_t)number);
    ink_model generated = {0};
    const ink_model *model = &generated;
    ink_status status = INK_OK;
    if (scene_mesh_model(source, (int32_t)number) != NULL) {
        model = scene_mesh_model(source, (int32_t)number);
    } else {
        status = builtin_model(name, &generated, error);
    }
    if (status == INK_OK) {
        ink_box bounds = ink_model_bounds(model);
        species->reach = (float)box_farthest_distance(&bounds, root);
        species->height = fmaxf((float)bounds.max.y, 0.5F * species->reach);
        species->sways = is_vegetation(name);
        status = mesh_create(&species->mesh, model, root, error);
    }
    ink_model_free(&generated);
    return status;
}

ink_status plants_create(render_plants *plants, const scene *source, ink_error *error) {
    uint32_t count = 0;
    while (ink_mesh_name(source->world, (int32_t)count)) {
        count++;
    }
    *plants = (render_plants){.garden.stale = true,
                              .species = calloc(count + 1, sizeof *plants->species)};
    ink_status status = plants->species ? INK_OK : render_out_of_memory(error);
    for (uint32_t number = 0; status == INK_OK && number < count; number++) {
        status = create_species(&plants->species[plants->species_count++], source, number, error);
    }
    return status;
}

void plants_free(render_plants *plants) {
    for (uint32_t index = 0; index < plants->garden.count; index++) {
        glDeleteBuffers(1, &plants->garden.beds[index].buffer);
    }
    for (uint32_t index = 0; index < plants->species_count; index++) {
        mesh_free(&plants->species[index].mesh);
    }
    garden_free(&plants->garden);
    free(plants->species);
    *plants = (render_plants){0};
}

static double bed_reach(const render_plants *plants, const garden_bed *bed) {
    return SWAY_MARGIN * plants->species[bed->key[0]].reach * bed->largest_scale;
}

ink_status plants_update(render_plants *plants, const ink_world *world, float now,
                         ink_error *error) {
    if (plants->garden.stale && !garden_reload(&plants->garden, world)) {
        return render_out_of_memory(error);
    }
    for (uint32_t index = 0; index < plants->garden.count; index++) {
        garden_bed *bed = &plants->garden.beds[index];
        garden_weed(bed, now);
        if (!bed->changed) {
            continue;
        }
        if (!bed->buffer) {
            glGenBuffers(1, &bed->buffer);
        }
        glBindBuffer(GL_ARRAY_BUFFER, bed->buffer);
        glBufferData(GL_ARRAY_BUFFER, bed->count * sizeof *bed->plants, bed->plants,
                     GL_DYNAMIC_DRAW);
        bed->changed = false;
        plants->tallest = fmax(plants->tallest, bed_reach(plants, bed));
    }
    return INK_OK;
}

/* Up to this distance every plant is drawn; beyond it, their share falls with its square. */
static float full_distance(const plant_species *species, const garden_bed *bed,
                           const render_pass *pass) {
    return species->reach * bed->largest_scale * pass->quality->plant_reach;
}

static void draw_bed(const render_plants *plants, const garden_bed *bed, const mesh_part *part,
                     render_pass *pass, const render_shader *shader) {
    const plant_species *species = &plants->species[bed->key[0]];
    ink_box bounds = box_widened(bed->roots, bed_reach(plants, bed));
    if (bed->count == 0 || !pass_sees(pass, &bounds)) {
        return;
    }
    float full = full_distance(species, bed, pass);
    float nearness = full / fmaxf((float)box_distance(&bed->roots, pass->eye), full / 2);
    /* The margin is the share of ranks over which plant.vert shrinks them. */
    uint32_t count = garden_count_below(bed, 1.25F * nearness * nearness);
    if (count == 0) {
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, bed->buffer);
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        set_attribute(MESH_ATTRIBUTE_COUNT + attribute, 4, sizeof(garden_plant),
                      attribute * sizeof(vec4), 1);
    }
    pass_set_origin(pass, shader, bed->corner);
    glUniform3f(shader->uniforms[UNIFORM_GROWTH], species->height, species->sways, full);
    mesh_draw_chunk(&part->whole, count);
}

void plants_draw(const render_plants *plants, render_pass *pass) {
    const garden_bed *beds = plants->garden.beds;
    for (uint32_t first = 0, end = 0; first < plants->garden.count; first = end) {
        while (end < plants->garden.count && beds[end].key[0] == beds[first].key[0]) {
            end++;
        }
        const render_mesh *mesh = &plants->species[beds[first].key[0]].mesh;
        for (const mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            /* Plants are not sorted by depth, so translucent leaves are cut out instead. */
            uint32_t features = part->glass && part->texture ? SHADER_CUTOUT : 0;
            const render_shader *shader = mesh_use_part(mesh, part, pass, SHADER_PLANT, features);
            for (uint32_t index = first; shader && index < end; index++) {
                draw_bed(plants, &beds[index], part, pass, shader);
            }
        }
    }
}
