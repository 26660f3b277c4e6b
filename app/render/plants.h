/* Draws what has grown. The world culls its clusters and chooses their detail, and each that is
 * left is one instanced draw. What shaders place is one indirect draw for each level of detail. */
#ifndef APP_RENDER_PLANTS_H
#define APP_RENDER_PLANTS_H

#include "render/batches.h"
#include "render/mesh.h"
#include "render/placed.h"
#include "scene/scene.h"

typedef struct plant_species {
    render_mesh mesh;
    ink_box bounds;
    bool blades; /* of grass, which the meadow has a shader for */
} plant_species;

/* Start from zero. */
typedef struct render_plants {
    const scene *source;
    render_garden garden;
    render_batches batches;
    render_placed placed;
    plant_batch wilting;
    plant_species *species; /* by the world's mesh number */
    uint32_t species_count;
    bool any_translucent;
    bool any_ghosts;
    ink_draw *draws;
    uint32_t draw_capacity;
    uint64_t drawn_from_clusters; /* in the last view of the camera */
    ink_error failure;            /* the first while drawing */
} render_plants;

/* Uploads the meshes of the scene's configuration, in place of any earlier ones. */
ink_status plants_load(render_plants *plants, const scene *source, ink_error *error);
void plants_free(render_plants *plants);

/* Once a frame, after the world's update. */
ink_status plants_update(render_plants *plants, float now, ink_error *error);

/* `box` grown to hold every plant. */
ink_box plants_including(const render_plants *plants, ink_box box);

/* Has shaders place their instances for this pass, and for later ones with the same view. It
 * overwrites the first INK_GL_UNITS texture units. */
void plants_place(render_plants *plants, const render_pass *pass);

/* PASS_GLASS draws ghosts and those with a translucent material, and every other pass the rest. */
void plants_draw(render_plants *plants, render_pass *pass);

#endif
