/* Instances on the graphics card: a buffer for each of the world's clusters that has been in view,
 * and one for the plants that are wilting. */
#ifndef APP_RENDER_BATCHES_H
#define APP_RENDER_BATCHES_H

#include <inkfield/backend.h>
#include <inkfield/movable.h>

#include "render/garden.h"
#include "render/pass.h"

/* Instances of one variety that one call can draw. */
typedef struct plant_batch {
    ink_vec3 origin;
    GLuint buffer;
    uint32_t first;
    uint32_t count;
} plant_batch;

typedef struct cluster_buffer cluster_buffer;

/* Start from zero. */
typedef struct render_batches {
    cluster_buffer *clusters; /* by slot */
    uint32_t slot_count;
    GLuint wilting_buffer;
    ink_box bounds; /* of all instances */
    bool has_bounds;
} render_batches;

/* These three return false if memory runs out. */

/* Frees the buffers of clusters that are gone, and measures the rest. */
bool batches_survey(render_batches *batches, const ink_world *world);

/* Uploads the draw's cluster, unless its version is there already. */
bool batches_fetch(render_batches *batches, const ink_world *world, const render_garden *garden,
                   const ink_draw *draw, plant_batch *batch);

/* Uploads all wilting plants, in the garden's order. */
bool batches_upload_wilting(render_batches *batches, const ink_world *world,
                            const render_garden *garden, plant_batch *batch);

/* Points the attributes of plant.vert at the batch. */
void batches_bind(const plant_batch *batch);

void batches_free(render_batches *batches);

#endif
