/* A world's views. Each is NULL or empty until the host enables it. */
#ifndef INK_VIEW_VIEWS_H
#define INK_VIEW_VIEWS_H

#include "inkfield/event.h"
#include "inkfield/layer.h"
#include "inkfield/view.h"
#include "paint/canvas.h"
#include "paint/changes.h"
#include "view/primitive_data.h"

/* What views read. All of it stays where it is for as long as they live. */
typedef struct ink_view_sources {
    ink_memory *memory;
    const ink_space *space;
    const ink_canvas *canvas;
    ink_changes *changes;
    const ink_look *looks; /* by layer */
    const int32_t *blends; /* by layer */
    const int32_t *layer_count;
} ink_view_sources;

typedef struct ink_views {
    ink_view_sources sources;
    struct ink_atlas *atlas;
    struct ink_zone_maps *zone_maps;
    struct ink_cell_strip *cell_strip;
    ink_primitive_data primitive_data;
} ink_views;

void ink_views_init(ink_views *views, const ink_view_sources *sources);
void ink_views_free(ink_views *views);

/* Spends cells from `*budget`. False if memory ran out for the atlas; the others need none. */
bool ink_views_update(ink_views *views, uint32_t *budget);
size_t ink_views_pending(const ink_views *views);

/* Tells the cell strip of a splat that has landed. */
void ink_views_splat(ink_views *views, const ink_event *splat);

/* Tells it that the paint has changed in some other way, so that updates refill it within the
 * bounds, which are in the grid. */
void ink_views_repaint(ink_views *views, ink_bounds bounds);

/* Frees a view, if it is on, and stops edits from queueing cells for it. */
void ink_views_stop_atlas(ink_views *views);
void ink_views_stop_zone_maps(ink_views *views);

/* The copy of one of the INK_TEXTURE_ textures, or NULL while its view is off. */
struct ink_mirror *ink_views_mirror(const ink_views *views, int texture);

/* Takes the next changed rectangle of any texture. False if there is none. */
bool ink_views_next_upload(ink_views *views, ink_upload *upload);

/* Writes the layers' looks into the textures that hold them, where they have changed. */
void ink_views_refresh_looks(ink_views *views);

#endif
