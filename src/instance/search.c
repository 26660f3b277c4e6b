/* Goes down the trees of clusters and lots, and tests each instance that it reaches: first by the
 * cube that it could fill, and then exactly. */
#include "instance/search.h"

#include "base/desc.h"
#include "instance/riders.h"

typedef struct search {
    const ink_search_ground *ground;
    const ink_catalog *catalog;
    const ink_find_desc *desc;
    bool (*is_near)(void *context, const ink_bounds *bounds);
    void (*test)(struct search *hunt, const ink_instance *instance);
    const ink_body *mover; /* whose berth is being searched; NULL for the tree */

    ink_vector origin, direction;
    double distance;
    ink_instance nearest; /* if `count` is not zero */

    ink_search_zone zone;
    void *instances;
    uint64_t capacity, count;
    size_t stride;
} search;

static bool is_of_a_wanted_layer(const ink_find_desc *desc, const ink_instance *instance) {
    const bool of_tile = instance->tile_layer != INK_NONE;
    const int32_t wanted = of_tile ? desc->tile_layer : desc->layer;
    return wanted == INK_ALL_LAYERS || wanted == (of_tile ? instance->tile_layer : instance->layer);
}

static void search_one(void *context, const ink_instance *one) {
    search *hunt = context;
    const ink_catalog *catalog = hunt->catalog;
    if (!is_of_a_wanted_layer(hunt->desc, one) || (one->ghost && !hunt->desc->ghosts) ||
        (hunt->desc->solid_only && !catalog->varieties.items[one->variety].collision)) {
        return;
    }
    const double reach = ink_variety_reach(catalog, one->variety, fabsf(one->sink));
    ink_instance copy;
    const ink_instance *now = ink_placed(catalog->surfaces, one, &copy);
    const ink_bounds room =
        ink_bounds_grow(ink_bounds_at(ink_vector_from(now->position)), now->scale * reach);
    if (now->scale > 0 && hunt->is_near(hunt, &room)) {
        hunt->test(hunt, one);
    }
}

/* The body that carries a cell, if it has moved since the tree was fitted to its riders. */
static const ink_body *mover_of(const ink_surfaces *surfaces, ink_key cell) {
    const ink_body *body = surfaces->moved.count > 0 && ink_key_facing(cell) != INK_TILE_FACING
                               ? ink_surfaces_of_cell(surfaces, cell)
                               : NULL;
    return body && body->berth->moved ? body : NULL;
}

static void search_grove(void *context, ink_key key) {
    const search *hunt = context;
    const ink_clusters *clusters = hunt->ground->lots->clusters;
    const ink_grove *grove = ink_table_find(&clusters->groves, key);
    ink_grove_cursor cursor = {0};
    for (const ink_plot *plot; (plot = ink_grove_next(clusters->store, grove, &cursor));) {
        const bool wanted = mover_of(hunt->catalog->surfaces, plot->key) == hunt->mover;
        for (size_t index = 0; wanted && index < plot->count; index++) {
            search_one(context, &plot->instances[index]);
        }
    }
}

static void search_lot(void *context, ink_key key) {
    const search *hunt = context;
    const ink_lot *lot = ink_table_find(&hunt->ground->lots->table, key);
    if (lot->collides || !hunt->desc->solid_only) {
        hunt->ground->evaluate(hunt->ground->user, key, search_one, context);
    }
}

static bool search_ridden_grove(void *context, void *grove) {
    search_grove(context, ((const ink_grove *)grove)->key);
    return true;
}

static void search_mover(search *hunt, const ink_body *body) {
    const ink_clusters *clusters = hunt->ground->lots->clusters;
    const ink_bounds room =
        ink_riders_bounds(hunt->catalog->space, body->berth, clusters->rider_reach);
    if (hunt->is_near(hunt, &room)) {
        hunt->mover = body;
        (void)ink_clusters_visit_berth(clusters, body, search_ridden_grove, hunt);
    }
}

static void search_all(search *hunt) {
    const ink_lots *lots = hunt->ground->lots;
    hunt->catalog = lots->clusters->catalog;
    ink_tree_visit(&lots->clusters->tree, &(ink_tree_visitor){hunt->is_near, search_grove, hunt});
    ink_lots_visit(lots, &(ink_tree_visitor){hunt->is_near, search_lot, hunt});
    const ink_surfaces *surfaces = hunt->catalog->surfaces;
    for (size_t index = 0; index < surfaces->moved.count; index++) {
        search_mover(hunt, &surfaces->bodies.items[surfaces->moved.items[index]]);
    }
}

static bool is_on_ray(void *context, const ink_bounds *bounds) {
    const search *hunt = context;
    const double distance = ink_ray_enters(bounds, hunt->origin, hunt->direction);
    return distance < INFINITY && distance <= hunt->distance;
}

static void cast_at(search *hunt, const ink_instance *instance) {
    const ink_shape shape = ink_shape_of(hunt->catalog, instance);
    const double distance = ink_shape_cast(&shape, hunt->origin, hunt->direction);
    const ink_instance *rival = hunt->count > 0 ? &hunt->nearest : NULL;
    const bool wins_ties =
        !rival || (instance->id.high != rival->id.high ? instance->id.high < rival->id.high
                                                       : instance->id.low < rival->id.low);
    if (distance < hunt->distance ||
        (distance == hunt->distance && distance < INFINITY && wins_ties)) {
        hunt->nearest = *instance;
        hunt->count = 1;
        hunt->distance = distance;
    }
}

bool ink_search_ray(const ink_search_ground *ground, const ink_find_desc *desc, ink_vector origin,
                    ink_vector direction, double *distance, ink_instance *nearest) {
    search hunt = {ground,
                   NULL,
                   desc,
                   is_on_ray,
                   cast_at,
                   .origin = origin,
                   .direction = direction,
                   .distance = *distance};
    search_all(&hunt);
    *distance = hunt.distance;
    *nearest = hunt.nearest;
    return hunt.count > 0;
}

static bool is_in_zone(void *context, const ink_bounds *bounds) {
    const ink_search_zone *zone = &((const search *)context)->zone;
    return zone->radius > 0
               ? ink_bounds_distance_squared(bounds, zone->box.min) <= zone->radius * zone->radius
               : ink_bounds_overlap(bounds, &zone->box);
}

static bool meets_zone(search *hunt, const ink_instance *instance) {
    const ink_search_zone *zone = &hunt->zone;
    if (hunt->desc->by_root) {
        ink_instance copy;
        const ink_bounds root = ink_bounds_at(
            ink_vector_from(ink_placed(hunt->catalog->surfaces, instance, &copy)->position));
        return is_in_zone(hunt, &root);
    }
    const ink_shape shape = ink_shape_of(hunt->catalog, instance);
    return zone->radius > 0 ? ink_shape_meets_sphere(&shape, zone->box.min, zone->radius)
                            : ink_shape_meets_box(&shape, &zone->box);
}

static void gather(search *hunt, const ink_instance *instance) {
    if (meets_zone(hunt, instance) && hunt->count++ < hunt->capacity) {
        ink_result_write(hunt->instances, (size_t)hunt->count - 1, hunt->stride, instance,
                         sizeof *instance);
    }
}

uint64_t ink_search_within(const ink_search_ground *ground, const ink_find_desc *desc,
                           const ink_search_zone *zone, void *instances, uint64_t capacity,
                           size_t stride) {
    search hunt = {ground,
                   NULL,
                   desc,
                   is_in_zone,
                   gather,
                   .zone = *zone,
                   .instances = instances,
                   .capacity = capacity,
                   .stride = stride};
    search_all(&hunt);
    return hunt.count;
}
