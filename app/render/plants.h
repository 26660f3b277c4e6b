/* Draws what has grown: one instanced draw for each bed in view. */
#ifndef APP_RENDER_PLANTS_H
#define APP_RENDER_PLANTS_H

#include "render/garden.h"
#include "render/pass.h"
#include "scene/scene.h"

typedef struct plant_species plant_species;

typedef struct render_plants {
    render_garden garden;
    plant_species *species; /* by the world's mesh number */
    uint32_t species_count;
    double tallest; /* the most that any plant reaches from its root */
} render_plants;

/* Uploads the meshes of the scene's world. Free the plants also if this fails. */
ink_status plants_create(render_plants *plants, const scene *source, ink_error *error);
void plants_free(render_plants *plants);

/* Uploads the beds that changed. */
ink_status plants_update(render_plants *plants, const ink_world *world, float now,
                         ink_error *error);

void plants_draw(const render_plants *plants, render_pass *pass);

#endif
