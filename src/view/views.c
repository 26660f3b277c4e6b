/* Passes the world's work on to whichever views are enabled. */
#include "view/views.h"

#include "view/atlas.h"
#include "view/cell_strip.h"
#include "view/looks.h"
#include "view/zone_maps.h"

void ink_views_init(ink_views *views, const ink_view_sources *sources) {
    *views = (ink_views){.sources = *sources};
}

void ink_views_free(ink_views *views) {
    ink_atlas_destroy(views->atlas);
    ink_zone_maps_destroy(views->zone_maps);
    ink_cell_strip_destroy(views->cell_strip);
    ink_primitive_data_reset(&views->primitive_data, views->sources.memory, NULL);
}

static void stop_reading(ink_changes *changes, int reader) {
    ink_changes_drop(changes, reader, ink_changes_count(changes, reader));
    changes->readers &= ~(1U << reader);
}

void ink_views_stop_atlas(ink_views *views) {
    ink_atlas_destroy(views->atlas);
    views->atlas = NULL;
    stop_reading(views->sources.changes, INK_FOR_ATLAS);
}

void ink_views_stop_zone_maps(ink_views *views) {
    ink_zone_maps_destroy(views->zone_maps);
    views->zone_maps = NULL;
    stop_reading(views->sources.changes, INK_FOR_ZONE_MAPS);
}

bool ink_views_update(ink_views *views, uint32_t *budget) {
    const bool had_memory = !views->atlas || ink_atlas_update(views->atlas, budget);
    if (views->zone_maps) {
        ink_zone_maps_update(views->zone_maps, budget);
    }
    if (views->cell_strip) {
        ink_cell_strip_update(views->cell_strip, budget);
    }
    return had_memory;
}

size_t ink_views_pending(const ink_views *views) {
    return (views->atlas ? ink_atlas_pending(views->atlas) : 0) +
           (views->zone_maps ? ink_zone_maps_pending(views->zone_maps) : 0) +
           (views->cell_strip ? ink_cell_strip_pending(views->cell_strip) : 0);
}

void ink_views_splat(ink_views *views, const ink_event *splat) {
    if (views->cell_strip) {
        const bool erases = splat->blend == INK_BLEND_ERASE || splat->layer < 0;
        ink_cell_strip_add(views->cell_strip, splat->position, splat->radius,
                           erases ? INK_NONE : splat->layer, splat->intensity);
    }
}

void ink_views_repaint(ink_views *views, ink_bounds bounds) {
    if (views->cell_strip) {
        ink_cell_strip_repaint(views->cell_strip, &bounds);
    }
}

ink_mirror *ink_views_mirror(const ink_views *views, int texture) {
    ink_mirror *mirrors[INK_TEXTURE_COUNT] = {0};
    if (views->atlas) {
        mirrors[INK_TEXTURE_INDEX] = &views->atlas->index.mirror;
        mirrors[INK_TEXTURE_TILES] = &views->atlas->tiles.mirror;
        mirrors[INK_TEXTURE_LOOKS] = &views->atlas->looks;
    }
    if (views->zone_maps) {
        mirrors[INK_TEXTURE_ZONES] = &views->zone_maps->first_four;
        mirrors[INK_TEXTURE_ZONES_FIFTH] = &views->zone_maps->fifth;
    }
    if (views->cell_strip) {
        mirrors[INK_TEXTURE_CELL_STRIP] = &views->cell_strip->mirror;
    }
    return mirrors[texture];
}

bool ink_views_next_upload(ink_views *views, ink_upload *upload) {
    for (int texture = 0; texture < INK_TEXTURE_COUNT; texture++) {
        ink_mirror *mirror = ink_views_mirror(views, texture);
        if (mirror && ink_mirror_next_upload(mirror, upload)) {
            upload->texture = texture;
            return true;
        }
    }
    return false;
}

void ink_views_refresh_looks(ink_views *views) {
    if (views->atlas) {
        ink_looks_refresh(&views->atlas->looks, &views->sources);
    }
    if (views->cell_strip) {
        ink_cell_strip_recolor(views->cell_strip);
    }
}
