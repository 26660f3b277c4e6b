/* Counts and measures the groves that have changed, on the host's threads. */
#include "instance/backend/clusters.h"

#include "instance/riders.h"

enum { GROVES_AT_ONCE = 256, BUFFERED_CENSUSES = 1024 };

void ink_clusters_init(ink_clusters *clusters, const ink_store *store, const ink_catalog *catalog) {
    *clusters = (ink_clusters){.memory = store->memory,
                               .store = store,
                               .catalog = catalog,
                               .groves = INK_TABLE(ink_grove)};
    ink_tree_init(&clusters->tree);
}

static void free_index(ink_clusters *clusters) {
    ink_table_free(&clusters->groves, clusters->memory);
    ink_tree_free(&clusters->tree, clusters->memory);
    INK_FREE(clusters->memory, &clusters->slots);
    INK_FREE(clusters->memory, &clusters->stale);
    clusters->first_free = 0;
    clusters->rider_reach = 0;
}

void ink_clusters_free(ink_clusters *clusters) {
    free_index(clusters);
    INK_FREE(clusters->memory, &clusters->varieties);
}

const ink_cluster_entry *ink_clusters_find(const ink_clusters *clusters, ink_cluster cluster) {
    const uint32_t link = (uint32_t)cluster;
    const ink_cluster_entry *found =
        link <= clusters->slots.count ? ink_cluster_at(clusters, link) : NULL;
    return found && found->census.kept[0] > 0 && found->generation == cluster >> 32 ? found : NULL;
}

const ink_plot *ink_grove_next(const ink_store *store, const ink_grove *grove,
                               ink_grove_cursor *cursor) {
    const ink_plot *plot = NULL;
    while (!plot && (cursor->cells || cursor->facings_begun < INK_GROVE_FACINGS)) {
        if (cursor->cells) {
            const int bit = ink_take_wide_bit(&cursor->cells);
            plot = ink_table_find(&store->plots,
                                  ink_block_member(grove->key, bit, cursor->facings_begun - 1));
        } else {
            cursor->cells = grove->cells[cursor->facings_begun++];
        }
    }
    return plot;
}

static bool make_stale(void *context, void *entry) {
    ink_clusters *clusters = context;
    ink_grove *grove = entry;
    if (!grove->stale) {
        if (!INK_RESERVE(clusters->memory, &clusters->stale, 1)) {
            return false;
        }
        grove->stale = true;
        clusters->stale.items[clusters->stale.count++] = grove->key;
    }
    return true;
}

bool ink_clusters_visit_berth(const ink_clusters *clusters, const ink_body *body,
                              ink_entry_visitor visitor, void *context) {
    ink_cubes groves = ink_cubes_touching(body->geometry.bounds);
    for (int axis = 0; axis < 3; axis++) {
        groves.min[axis] = ink_block_along(groves.min[axis]);
        groves.max[axis] = ink_block_along(groves.max[axis]);
    }
    return ink_table_visit(&clusters->groves, &groves, visitor, context);
}

bool ink_clusters_note_move(ink_clusters *clusters, const ink_body *body) {
    return ink_clusters_visit_berth(clusters, body, make_stale, clusters);
}

static bool note_cell(ink_clusters *clusters, ink_key cell) {
    const bool planted = ink_table_find(&clusters->store->plots, cell) != NULL;
    const ink_key key = ink_block_of(cell);
    ink_grove *grove = ink_table_find(&clusters->groves, key);
    if (!grove && !planted) {
        return true;
    }
    if (!INK_RESERVE(clusters->memory, &clusters->stale, 1) ||
        (!grove && !ink_table_reserve(&clusters->groves, clusters->memory, 1))) {
        return false;
    }
    grove = grove ? grove : ink_table_insert(&clusters->groves, key);
    uint64_t *cells = &grove->cells[ink_key_facing(cell)];
    *cells &= ~((uint64_t)1 << ink_block_bit(cell));
    *cells |= (uint64_t)planted << ink_block_bit(cell);
    return make_stale(clusters, grove);
}

/* Some stale groves. Each has room for a census of every variety. */
typedef struct survey {
    const ink_clusters *clusters;
    const ink_key *keys;
    ink_census *censuses;
    uint32_t counts[GROVES_AT_ONCE];
} survey;

static ink_census *census_for(ink_census *censuses, uint32_t *count, int32_t variety) {
    for (uint32_t index = 0; index < *count; index++) {
        if (censuses[index].variety == variety) {
            return &censuses[index];
        }
    }
    censuses[*count] = (ink_census){.variety = variety, .roots = ink_bounds_empty()};
    return &censuses[(*count)++];
}

static void survey_grove(void *context, uint32_t index) {
    survey *work = context;
    const ink_clusters *clusters = work->clusters;
    const ink_grove *grove = ink_table_find(&clusters->groves, work->keys[index]);
    ink_census *censuses = work->censuses + index * clusters->varieties.count;
    uint32_t count = 0;
    ink_grove_cursor cursor = {0};
    for (const ink_plot *plot; (plot = ink_grove_next(clusters->store, grove, &cursor));) {
        for (size_t place = 0; place < plot->count; place++) {
            ink_instance copy;
            const ink_instance *one =
                ink_placed(clusters->catalog->surfaces, &plot->instances[place], &copy);
            ink_census *census = census_for(censuses, &count, one->variety);
            census->roots =
                ink_bounds_join(census->roots, ink_bounds_at(ink_vector_from(one->position)));
            census->most_scale = one->scale > census->most_scale ? one->scale : census->most_scale;
            census->most_sink = (float)ink_max(census->most_sink, fabsf(one->sink));
            if (one == &copy) {
                census->most_rest_scale =
                    (float)ink_max(census->most_rest_scale, plot->instances[place].scale);
            }
            census->kept[ink_thinning_step(ink_id_rank(one->id))]++;
        }
    }
    for (ink_census *census = censuses; census < censuses + count; census++) {
        for (int step = INK_THINNING_STEPS - 1; step > 0; step--) {
            census->kept[step - 1] += census->kept[step];
        }
    }
    work->counts[index] = count;
}

static void fit_grove(ink_clusters *clusters, const ink_grove *grove) {
    ink_bounds bounds = ink_bounds_empty();
    for (ink_cluster_entry *cluster = ink_cluster_at(clusters, grove->first); cluster;
         cluster = ink_cluster_at(clusters, cluster->next)) {
        const ink_census *census = &cluster->census;
        const double reach =
            ink_variety_reach(clusters->catalog, census->variety, census->most_sink);
        cluster->bounds = ink_bounds_grow(census->roots, census->most_scale * reach);
        bounds = ink_bounds_join(bounds, cluster->bounds);
        clusters->rider_reach = ink_max(clusters->rider_reach, census->most_rest_scale * reach);
    }
    ink_tree_set(&clusters->tree, grove->key, grove->first ? &bounds : NULL);
}

static void recount(ink_clusters *clusters, ink_cluster_entry *cluster, const ink_census *census) {
    ink_variety_state *variety = &clusters->varieties.items[census->variety];
    variety->count = variety->count - cluster->census.kept[0] + census->kept[0];
    cluster->census = *census;
    if (census->kept[0] > 0 && clusters->catalog->varieties.items[census->variety].rides) {
        cluster->origin = ink_vec3_from(ink_bounds_center(&census->roots));
    }
    cluster->version = ++clusters->last_version;
}

static void add_cluster(ink_clusters *clusters, ink_grove *grove, const ink_census *census) {
    if (!clusters->first_free) {
        clusters->slots.items[clusters->slots.count++] = (ink_cluster_entry){0};
        clusters->first_free = (uint32_t)clusters->slots.count;
    }
    const uint32_t link = clusters->first_free;
    ink_cluster_entry *cluster = &clusters->slots.items[link - 1];
    clusters->first_free = cluster->next;
    *cluster = (ink_cluster_entry){.origin = ink_vec3_from(ink_bounds_center(&census->roots)),
                                   .grove = grove->key,
                                   .backend = clusters->varieties.items[census->variety].backend,
                                   .generation = (uint32_t)clusters->last_version,
                                   .next = grove->first};
    grove->first = link;
    clusters->count++;
    recount(clusters, cluster, census);
}

/* Gives the grove's clusters their new censuses, and returns how many of those are left over. */
static uint32_t renew_clusters(ink_clusters *clusters, ink_grove *grove, ink_census *censuses,
                               uint32_t count) {
    for (uint32_t *link = &grove->first; *link;) {
        const uint32_t own = *link;
        ink_cluster_entry *cluster = &clusters->slots.items[own - 1];
        uint32_t index = 0;
        while (index < count && censuses[index].variety != cluster->census.variety) {
            index++;
        }
        if (index < count) {
            recount(clusters, cluster, &censuses[index]);
            censuses[index] = censuses[--count];
            link = &cluster->next;
        } else {
            recount(clusters, cluster, &(ink_census){.variety = cluster->census.variety});
            *link = cluster->next;
            cluster->next = clusters->first_free;
            clusters->first_free = own;
            clusters->count--;
        }
    }
    return count;
}

static bool settle_grove(ink_clusters *clusters, ink_key key, ink_census *censuses,
                         uint32_t count) {
    ink_grove *grove = ink_table_find(&clusters->groves, key);
    const size_t free_slots = clusters->slots.count - clusters->count;
    if (!INK_RESERVE(clusters->memory, &clusters->slots,
                     count > free_slots ? count - free_slots : 0) ||
        (!grove->first && !ink_tree_reserve_leaf(&clusters->tree, clusters->memory))) {
        return false;
    }
    for (count = renew_clusters(clusters, grove, censuses, count); count > 0; count--) {
        add_cluster(clusters, grove, &censuses[count - 1]);
    }
    grove->stale = false;
    fit_grove(clusters, grove);
    if (!grove->first) {
        ink_table_remove(&clusters->groves, grove);
    }
    return true;
}

static bool survey_stale(ink_clusters *clusters, const ink_jobs *jobs) {
    const size_t room = clusters->varieties.count;
    if (clusters->stale.count == 0) {
        return true;
    }
    size_t most = BUFFERED_CENSUSES / room + 1;
    most = most < GROVES_AT_ONCE ? most : GROVES_AT_ONCE;
    most = most < clusters->stale.count ? most : clusters->stale.count;
    const size_t bytes = most * room * sizeof(ink_census);
    survey work = {.clusters = clusters, .censuses = ink_allocate(clusters->memory, bytes)};
    bool roomy = work.censuses != NULL;
    while (roomy && clusters->stale.count > 0) {
        size_t count = most < clusters->stale.count ? most : clusters->stale.count;
        work.keys = clusters->stale.items + clusters->stale.count - count;
        ink_jobs_run(jobs, survey_grove, &work, (uint32_t)count);
        while (roomy && count-- > 0) {
            roomy = settle_grove(clusters, work.keys[count], work.censuses + count * room,
                                 work.counts[count]);
            clusters->stale.count -= roomy;
        }
    }
    ink_release(clusters->memory, work.censuses, bytes);
    return roomy;
}

bool ink_clusters_follow(ink_clusters *clusters, const ink_jobs *jobs) {
    for (size_t index = 0; index < clusters->store->changed.count; index++) {
        if (!note_cell(clusters, clusters->store->changed.items[index])) {
            return false;
        }
    }
    if (!survey_stale(clusters, jobs)) {
        return false;
    }
    INK_RESET(clusters->memory, &clusters->stale);
    ink_table_shrink(&clusters->groves, clusters->memory);
    ink_tree_shrink(&clusters->tree, clusters->memory);
    if (clusters->count == 0) {
        free_index(clusters);
    }
    return true;
}

void ink_clusters_refit(ink_clusters *clusters) {
    size_t cursor = 0;
    for (const ink_grove *grove; (grove = ink_table_next(&clusters->groves, &cursor));) {
        fit_grove(clusters, grove);
    }
}
