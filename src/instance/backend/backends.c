/* Applies the rules of `auto`, and hands changed cells to flat and gpu. */
#include "instance/backend/backends.h"

void ink_backends_init(ink_backends *backends, ink_store *store, const ink_catalog *catalog,
                       const ink_settings *settings) {
    *backends = (ink_backends){.store = store, .settings = settings};
    ink_clusters_init(&backends->clusters, store, catalog);
    ink_lots_init(&backends->lots, &backends->clusters);
    ink_flat_init(&backends->flat, store->memory);
    ink_gpu_init(&backends->gpu, store->memory);
}

void ink_backends_free(ink_backends *backends) {
    ink_clusters_free(&backends->clusters);
    ink_lots_free(&backends->lots);
    ink_flat_free(&backends->flat);
    ink_gpu_free(&backends->gpu);
    INK_FREE(backends->store->memory, &backends->moving);
}

/* A tier keeps its backend until its count is a quarter below what it needed to get there. */
static int32_t choose_by_count(const ink_backends *backends, const ink_variety_entry *variety,
                               uint64_t count, int32_t present) {
    const ink_settings *settings = backends->settings;
    const uint64_t generous = count + count / 3;
    if (backends->serving && settings->gpu_enabled && !variety->instant &&
        (present == INK_BACKEND_GPU ? generous : count) >= settings->gpu_min_count &&
        !variety->vertex_animation && (!variety->collision || variety->stand_ins)) {
        return INK_BACKEND_GPU;
    }
    count = present > INK_BACKEND_FLAT ? generous : count;
    return (variety->shadow && count > settings->shadow_min_count) ||
                   count > settings->clustered_min_count
               ? INK_BACKEND_CLUSTERED
               : INK_BACKEND_FLAT;
}

/* What is asked for, and allowed. Whether it is served is left aside. */
static int32_t wish_of(const ink_settings *settings, const ink_variety_entry *variety) {
    static const int32_t previews[] = {[INK_PREVIEW_AUTO] = INK_BACKEND_AUTO,
                                       [INK_PREVIEW_CLUSTERED] = INK_BACKEND_CLUSTERED,
                                       [INK_PREVIEW_GPU] = INK_BACKEND_GPU};
    const int32_t wish = variety->backend == INK_BACKEND_AUTO ? previews[settings->preview_backend]
                                                              : variety->backend;
    const bool barred = wish == INK_BACKEND_GPU && (!settings->gpu_enabled || variety->instant);
    return settings->force_clustered || variety->rides || barred ? INK_BACKEND_CLUSTERED : wish;
}

static int32_t choose(const ink_backends *backends, const ink_variety_entry *variety,
                      uint64_t count, int32_t present) {
    const int32_t wish = wish_of(backends->settings, variety);
    if (wish == INK_BACKEND_AUTO) {
        return choose_by_count(backends, variety, count, present);
    }
    return wish == INK_BACKEND_GPU && !backends->serving ? INK_BACKEND_CLUSTERED : wish;
}

/* Ghosts are few and drawn apart, so they stay on the CPU. */
static void settle(const ink_backends *backends, const ink_variety_entry *variety, int32_t backend,
                   ink_variety_state *state) {
    const bool by_shaders = backend == INK_BACKEND_GPU && backends->serving == INK_GPU_BY_SHADERS;
    state->backend = by_shaders ? INK_BACKEND_CLUSTERED : backend;
    state->placed = by_shaders && !variety->ghost;
}

static bool share_a_tier(const ink_variety_entry *one, const ink_variety_entry *other) {
    return one->layer == other->layer && one->style == other->style && one->tier == other->tier &&
           one->tile_layer == other->tile_layer && one->instant == other->instant &&
           one->ghost == other->ghost && one->rides == other->rides;
}

ink_variety_state ink_backends_variety(const ink_backends *backends, int32_t variety) {
    const ink_clusters *clusters = &backends->clusters;
    if ((size_t)variety < clusters->varieties.count) {
        return clusters->varieties.items[variety];
    }
    const ink_variety_entry *entries = clusters->catalog->varieties.items;
    const ink_variety_entry *own = &entries[variety];
    ink_variety_state state = {0};
    settle(backends, own, choose(backends, own, 0, INK_BACKEND_AUTO), &state);
    while (!share_a_tier(&entries[state.leader], own)) {
        state.leader++;
    }
    return state;
}

static bool add_new_varieties(ink_backends *backends) {
    ink_clusters *clusters = &backends->clusters;
    const size_t count = clusters->catalog->varieties.count;
    if (!INK_RESERVE(clusters->memory, &clusters->varieties, count - clusters->varieties.count)) {
        return false;
    }
    for (; clusters->varieties.count < count; clusters->varieties.count++) {
        clusters->varieties.items[clusters->varieties.count] =
            ink_backends_variety(backends, (int32_t)clusters->varieties.count);
        clusters->varieties.items[clusters->varieties.count].placed = false;
    }
    return true;
}

static void queue_moved(ink_backends *backends) {
    ink_clusters *clusters = &backends->clusters;
    for (size_t slot = 0; slot < clusters->slots.count; slot++) {
        const ink_cluster_entry *cluster = &clusters->slots.items[slot];
        const bool moved =
            cluster->census.kept[0] > 0 && clusters->varieties.items[cluster->census.variety].moved;
        ink_grove *grove = moved ? ink_table_find(&clusters->groves, cluster->grove) : NULL;
        if (grove && !grove->moving) {
            grove->moving = true;
            backends->moving.items[backends->moving.count++] = grove->key;
        }
    }
}

static void count_tiers(ink_backends *backends) {
    ink_variety_state *states = backends->clusters.varieties.items;
    const uint32_t least = backends->settings->gpu_min_count;
    const bool by_shaders = backends->serving == INK_GPU_BY_SHADERS;
    for (size_t index = 0; index < backends->clusters.varieties.count; index++) {
        ink_variety_state *leader = &states[states[index].leader];
        states[index].tier_count = 0;
        states[index].dense = states[index].dense && by_shaders && least == backends->dense_count;
        leader->tier_count += states[index].count;
        leader->dense = leader->dense || (by_shaders && leader->tier_count >= least);
    }
    backends->dense_count = least;
}

static ink_variety_state next_state(const ink_backends *backends, size_t index) {
    const ink_variety_state *states = backends->clusters.varieties.items;
    const ink_variety_entry *variety = &backends->clusters.catalog->varieties.items[index];
    ink_variety_state next = states[index];
    const ink_variety_state *leader = &states[next.leader];
    const int32_t present = backends->new_rules ? INK_BACKEND_AUTO : next.backend;
    const int32_t if_dense = choose(backends, variety, backends->dense_count, present);
    settle(backends, variety,
           leader->dense && if_dense == INK_BACKEND_GPU
               ? if_dense
               : choose(backends, variety, leader->tier_count, present),
           &next);
    next.moved = next.backend != states[index].backend && next.count > 0;
    return next;
}

static bool choose_all(ink_backends *backends) {
    ink_clusters *clusters = &backends->clusters;
    bool roomy = true;
    bool any_moved = false;
    count_tiers(backends);
    backends->lots.in_use = false;
    for (size_t index = 0; index < clusters->varieties.count; index++) {
        ink_variety_state *state = &clusters->varieties.items[index];
        const ink_variety_entry *variety = &clusters->catalog->varieties.items[index];
        const ink_variety_state next = next_state(backends, index);
        if (!next.moved ||
            INK_RESERVE(clusters->memory, &backends->moving, clusters->groves.count)) {
            backends->lots.outdated = backends->lots.outdated || next.placed != state->placed;
            *state = next;
        } else {
            state->moved = roomy = false;
        }
        backends->lots.in_use = backends->lots.in_use || state->placed;
        any_moved = any_moved || state->moved;
        backends->fell_back =
            backends->fell_back || (state->count > 0 && !backends->serving &&
                                    wish_of(backends->settings, variety) == INK_BACKEND_GPU);
    }
    if (any_moved) {
        queue_moved(backends);
    }
    backends->new_rules = backends->new_rules && !roomy;
    return roomy;
}

bool ink_backends_choose(ink_backends *backends) {
    return add_new_varieties(backends) && choose_all(backends);
}

static bool uses(const ink_clusters *clusters, const ink_grove *grove, int32_t backend) {
    const ink_cluster_entry *cluster = grove ? ink_cluster_at(clusters, grove->first) : NULL;
    while (cluster && clusters->varieties.items[cluster->census.variety].backend != backend) {
        cluster = ink_cluster_at(clusters, cluster->next);
    }
    return cluster != NULL;
}

/* A backend that has nothing in the grove is shown an empty plot, and so reads no instance. */
static bool hand_over(ink_backends *backends, const ink_plot *plot) {
    const ink_clusters *clusters = &backends->clusters;
    const ink_grove *grove = ink_table_find(&clusters->groves, ink_block_of(plot->key));
    const ink_plot bare = {.key = plot->key};
    return ink_flat_follow(&backends->flat, uses(clusters, grove, INK_BACKEND_FLAT) ? plot : &bare,
                           clusters->varieties.items) &&
           ink_gpu_follow(&backends->gpu, uses(clusters, grove, INK_BACKEND_GPU) ? plot : &bare,
                          clusters->varieties.items, backends->settings->max_handles_per_cell);
}

/* A grove changes backends whole, since a cluster is drawn whole or not at all. Spends its cells
 * from the budget. */
static bool move_grove(ink_backends *backends, ink_key key, uint32_t *budget) {
    const ink_clusters *clusters = &backends->clusters;
    ink_grove *grove = ink_table_find(&clusters->groves, key);
    if (!grove || !grove->moving) {
        return true;
    }
    ink_grove_cursor cursor = {0};
    for (const ink_plot *plot; (plot = ink_grove_next(backends->store, grove, &cursor));) {
        /* One that has changed may hold a variety with no state yet, and is followed anyway. */
        if (!plot->listed && !hand_over(backends, plot)) {
            return false;
        }
        *budget -= *budget > 0;
    }
    for (ink_cluster_entry *cluster = ink_cluster_at(clusters, grove->first); cluster;
         cluster = ink_cluster_at(clusters, cluster->next)) {
        cluster->backend = clusters->varieties.items[cluster->census.variety].backend;
    }
    grove->moving = false;
    return true;
}

bool ink_backends_follow(ink_backends *backends, const ink_jobs *jobs) {
    ink_store *store = backends->store;
    if ((store->changed.count > 0 && !add_new_varieties(backends)) ||
        !ink_clusters_follow(&backends->clusters, jobs) || !choose_all(backends)) {
        return false;
    }
    for (; store->changed.count > 0; store->changed.count--) {
        const ink_plot bare = {.key = store->changed.items[store->changed.count - 1]};
        ink_plot *plot = ink_table_find(&store->plots, bare.key);
        uint32_t no_budget = 0;
        if ((backends->moving.count > 0 &&
             !move_grove(backends, ink_block_of(bare.key), &no_budget)) ||
            !hand_over(backends, plot ? plot : &bare)) {
            return false;
        }
        if (plot) {
            plot->listed = false;
        }
    }
    INK_RESET(store->memory, &store->changed);
    ink_table_shrink(&backends->flat.ledgers, store->memory);
    ink_table_shrink(&backends->gpu.cells, store->memory);
    return true;
}

bool ink_backends_move(ink_backends *backends, uint32_t *budget) {
    for (; *budget > 0 && backends->moving.count > 0; backends->moving.count--) {
        if (!move_grove(backends, backends->moving.items[backends->moving.count - 1], budget)) {
            return false;
        }
    }
    if (backends->moving.count == 0) {
        INK_RESET(backends->store->memory, &backends->moving);
    }
    return true;
}
