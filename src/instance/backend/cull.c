/* Chooses the clusters that a camera draws, and hands their instances over in order of rank. */
#include "instance/backend/clusters.h"

#include "base/desc.h"

typedef struct culling {
    const ink_clusters *clusters;
    const ink_cull_desc *desc;
    ink_frustum frustum;
    void *draws;
    uint32_t capacity;
    uint32_t count;
    size_t stride;
} culling;

ink_frustum ink_frustum_of(const ink_cull_desc *desc) {
    const float *matrix = desc->view_projection;
    ink_frustum frustum;
    for (int plane = 0; plane < INK_VIEW_PLANES; plane++) {
        const double sign = plane == INK_VIEW_PLANES - 1 ? 0 : 1 - 2 * (plane % 2);
        double factors[4];
        for (int column = 0; column < 4; column++) {
            factors[column] = matrix[4 * column + 3] + sign * matrix[4 * column + plane / 2];
        }
        frustum.normals[plane] = (ink_vector){{factors[0], factors[1], factors[2]}};
        frustum.offsets[plane] = factors[3] + desc->margin * ink_length(frustum.normals[plane]);
    }
    return frustum;
}

static bool is_in_view(void *context, const ink_bounds *bounds) {
    const culling *cull = context;
    const ink_cull_desc *desc = cull->desc;
    const ink_vector origin = ink_vector_from(desc->origin);
    for (int plane = 0; plane < INK_VIEW_PLANES; plane++) {
        const ink_vector normal = cull->frustum.normals[plane];
        ink_vector corner;
        for (int axis = 0; axis < 3; axis++) {
            corner.at[axis] = (normal.at[axis] > 0 ? bounds->max : bounds->min).at[axis];
        }
        if (ink_dot(normal, ink_subtract(corner, origin)) + cull->frustum.offsets[plane] < 0) {
            return false;
        }
    }
    return ink_bounds_distance_squared(bounds, ink_vector_from(desc->eye)) <=
           desc->max_distance * desc->max_distance;
}

static double farthest_distance(const ink_bounds *bounds, ink_vec3 from) {
    const ink_vector eye = ink_vector_from(from);
    ink_vector reach;
    for (int axis = 0; axis < 3; axis++) {
        reach.at[axis] =
            ink_max(eye.at[axis] - bounds->min.at[axis], bounds->max.at[axis] - eye.at[axis]);
    }
    return ink_length(reach);
}

/* A distance as a variety's own are measured. */
static double scaled_meters(const culling *cull, double distance) {
    return distance / ink_units_per_meter(cull->clusters->catalog->space) /
           cull->desc->distance_scale;
}

static int32_t lod_at(const ink_variety_entry *variety, double meters) {
    int32_t lod = 0;
    while (lod < variety->lod_count && meters >= ink_lod_distance(variety, lod + 1)) {
        lod++;
    }
    return lod;
}

static void draw_cluster(culling *cull, const ink_cluster_entry *cluster) {
    const ink_clusters *clusters = cull->clusters;
    const ink_cull_desc *desc = cull->desc;
    const ink_census *census = &cluster->census;
    const ink_variety_entry *variety = &clusters->catalog->varieties.items[census->variety];
    const double distance =
        sqrt(ink_bounds_distance_squared(&census->roots, ink_vector_from(desc->eye)));
    const double meters = scaled_meters(cull, distance);
    const bool stands_in =
        clusters->varieties.items[census->variety].placed && ink_has_stand_ins(variety);
    if ((cluster->backend != INK_BACKEND_CLUSTERED && !desc->all_backends) || stands_in ||
        (desc->shadow_pass && !variety->shadow) || distance > desc->max_distance ||
        (variety->cull_distance > 0 && meters > variety->cull_distance) ||
        !is_in_view(cull, &cluster->bounds)) {
        return;
    }
    const bool thins = variety->thin_distance > 0 && meters > variety->thin_distance;
    const double nearness = thins ? variety->thin_distance / meters : 1;
    const bool fades = desc->lod_fade > 0 && variety->lod_count > 0;
    const double farthest = fades ? farthest_distance(&census->roots, desc->eye) : distance;
    const int32_t last = lod_at(variety, scaled_meters(cull, farthest));
    ink_draw draw = {.cluster = ink_cluster_handle(clusters, cluster),
                     .version = cluster->version,
                     .slot = (uint32_t)(cluster - clusters->slots.items),
                     .variety = census->variety,
                     .backend = cluster->backend,
                     .lod = lod_at(variety, meters / (1 + desc->lod_fade)),
                     .count = census->kept[ink_thinning_step((float)(nearness * nearness))],
                     .total = census->kept[0],
                     .distance = (float)distance,
                     .origin = cluster->origin};
    for (; draw.count > 0 && draw.lod <= last; draw.lod++) {
        draw.mesh = draw.lod > 0 ? variety->lods[draw.lod - 1] : variety->mesh;
        if (cull->count++ < cull->capacity) {
            ink_result_write(cull->draws, cull->count - 1, cull->stride, &draw, sizeof draw);
        }
    }
}

static void draw_grove(void *context, ink_key key) {
    culling *cull = context;
    const ink_grove *grove = ink_table_find(&cull->clusters->groves, key);
    for (const ink_cluster_entry *cluster = ink_cluster_at(cull->clusters, grove->first); cluster;
         cluster = ink_cluster_at(cull->clusters, cluster->next)) {
        draw_cluster(cull, cluster);
    }
}

uint32_t ink_clusters_select(const ink_clusters *clusters, const ink_cull_desc *desc, void *draws,
                             uint32_t capacity, size_t stride) {
    culling cull = {clusters, desc, ink_frustum_of(desc), draws, capacity, .stride = stride};
    ink_tree_visit(&clusters->tree, &(ink_tree_visitor){is_in_view, draw_grove, &cull});
    return cull.count;
}

/* What is left of one plot, whose order of id is an order of rank. */
typedef struct run {
    const ink_instance *next;
    const ink_instance *end;
} run;

static bool skip_others(run *rest, int32_t variety) {
    while (rest->next < rest->end && rest->next->variety != variety) {
        rest->next++;
    }
    return rest->next < rest->end;
}

static void sift_down(run *heap, size_t count, size_t place) {
    const run held = heap[place];
    for (size_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count &&
                 ink_id_hash(heap[child + 1].next->id) < ink_id_hash(heap[child].next->id);
        if (ink_id_hash(held.next->id) <= ink_id_hash(heap[child].next->id)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = held;
}

uint32_t ink_cluster_copy(const ink_clusters *clusters, const ink_cluster_entry *cluster,
                          void *instances, uint32_t capacity, size_t stride) {
    run heap[INK_GROVE_FACINGS * INK_BLOCK_SIDE * INK_BLOCK_SIDE * INK_BLOCK_SIDE];
    size_t runs = 0;
    const int32_t variety = cluster->census.variety;
    const ink_grove *grove = ink_table_find(&clusters->groves, cluster->grove);
    ink_grove_cursor cursor = {0};
    for (const ink_plot *plot; (plot = ink_grove_next(clusters->store, grove, &cursor));) {
        run rest = {plot->instances, plot->instances + plot->count};
        if (skip_others(&rest, variety)) {
            heap[runs++] = rest;
        }
    }
    for (size_t place = runs / 2; place-- > 0;) {
        sift_down(heap, runs, place);
    }
    uint32_t count = 0;
    while (runs > 0 && count < capacity) {
        ink_result_write(instances, count++, stride, heap->next++, sizeof(ink_instance));
        if (!skip_others(heap, variety)) {
            heap[0] = heap[--runs];
        }
        sift_down(heap, runs, 0);
    }
    return count;
}

ink_cluster ink_clusters_locate(const ink_clusters *clusters, const ink_instance *instance,
                                int64_t *index) {
    ink_key key;
    const ink_grove *grove = ink_instance_id_cell(instance->id, &key)
                                 ? ink_table_find(&clusters->groves, ink_block_of(key))
                                 : NULL;
    const ink_cluster_entry *cluster = grove ? ink_cluster_at(clusters, grove->first) : NULL;
    while (cluster && cluster->census.variety != instance->variety) {
        cluster = ink_cluster_at(clusters, cluster->next);
    }
    *index = cluster ? 0 : INK_NONE;
    ink_grove_cursor cursor = {0};
    for (const ink_plot *plot;
         cluster && (plot = ink_grove_next(clusters->store, grove, &cursor));) {
        for (const ink_instance *one = plot->instances; one < plot->instances + plot->count;
             one++) {
            *index += one->variety == instance->variety &&
                      ink_id_hash(one->id) < ink_id_hash(instance->id);
        }
    }
    return cluster ? ink_cluster_handle(clusters, cluster) : 0;
}
