/* Makes a tier's own copy of a graph, and answers the public questions about graphs. */
#include "scatter/graph/graph.h"

#include "base/desc.h"
#include "base/hash.h"

int32_t ink_node_reads(int32_t type, const char *field) {
    static const char *const fields[][6] = {
        [INK_NODE_POINTS] = {"density"},
        [INK_NODE_SAMPLE] = {"layer", "into"},
        [INK_NODE_FILTER] = {"attribute", "min", "max", "layer"},
        [INK_NODE_CURVE] = {"attribute", "curve", "into"},
        [INK_NODE_NOISE] = {"wavelength", "seed", "into"},
        [INK_NODE_SPACING] = {"distance"},
        [INK_NODE_TRANSFORM] = {"scale", "yaw", "tilt", "sink", "seed"},
        [INK_NODE_BRANCH] = {"attribute", "min", "max", "layer"},
        [INK_NODE_SPAWN] = {"meshes"},
        [INK_NODE_CUSTOM] = {"function", "user", "attribute", "into"}};
    if (!field || type < 0 || (size_t)type >= INK_COUNT_OF(fields)) {
        return 0;
    }
    bool reads = strcmp(field, "type") == 0 || strcmp(field, "name") == 0 ||
                 (strcmp(field, "input") == 0 && type != INK_NODE_POINTS);
    for (const char *const *name = fields[type]; *name; name++) {
        reads = reads || strcmp(*name, field) == 0;
    }
    return reads;
}

static void blame(const ink_graph_desc *desc, const ink_graph *graph, int32_t node,
                  ink_error *error) {
    const char *name =
        node >= 0 && (size_t)node < graph->nodes.count ? graph->nodes.items[node].desc.name : NULL;
    if (name) {
        ink_describe_context(error, "node \"%s\"", name);
    } else if (node != INK_NONE) {
        ink_describe_context(error, "node %d", node);
    }
    ink_describe_context(error, "graph \"%s\"", desc->name ? desc->name : "");
}

static ink_status read_desc(ink_graph_desc *copy, const ink_graph_desc *desc, ink_error *error) {
    INK_TRY(INK_DESC_READ(ink_graph_desc, copy, desc, 0, error));
    return copy->node_count <= INK_MAX_NODES
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_LIMIT, "it can have at most %d nodes", INK_MAX_NODES);
}

ink_status ink_graph_check(const ink_graph_desc *graph, int32_t *node, ink_error *error) {
    ink_node nodes[INK_MAX_NODES];
    ink_graph wired = {.nodes = {nodes, 0, INK_MAX_NODES}};
    ink_graph_desc desc;
    int32_t culprit = INK_NONE;
    ink_status status = read_desc(&desc, graph, error);
    status =
        status == INK_OK ? ink_graph_wire(&wired, &desc, (ink_names){0}, &culprit, error) : status;
    if (status != INK_OK) {
        blame(&desc, &wired, culprit, error);
    }
    if (node) {
        *node = culprit;
    }
    return status;
}

/* With no name, it is known by how many of its type come before it, so that ids outlast the adding
 * of nodes of other types. */
static uint64_t seed_of(const ink_graph *graph, const ink_node *node, uint64_t tier_seed) {
    uint64_t earlier = 0;
    for (const ink_node *other = graph->nodes.items; other < node; other++) {
        earlier += other->desc.type == node->desc.type && !other->desc.name;
    }
    const uint64_t seed = ink_mix(ink_mix(tier_seed, (uint64_t)node->desc.type), node->desc.seed);
    return node->desc.name ? ink_hash_text(node->desc.name, seed) : ink_mix(seed, earlier);
}

static ink_status finish_node(const ink_graph *graph, ink_node *node, const ink_graph_host *host,
                              ink_error *error) {
    const ink_node_desc *desc = &node->desc;
    node->seed = seed_of(graph, node, host->source->seed);
    node->source = *host->source;
    node->source.seed = node->seed;
    if (desc->curve.count > 0) {
        memcpy(node->curve, desc->curve.points, desc->curve.count * sizeof node->curve[0]);
    }
    switch (desc->type) {
    case INK_NODE_POINTS:
        return desc->density < 0
                   ? INK_OK
                   : ink_source_set_density(&node->source, desc->density, host->voxel_size, error);
    case INK_NODE_SPACING:
        return ink_spacing_read(desc->distance, host->voxel_size, "distance", &node->distance,
                                error);
    case INK_NODE_SPAWN:
        if (desc->mesh_count == 0 && !host->has_meshes) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "neither it nor its tier has meshes");
        }
        return ink_choices_make(&node->choices, host->catalog, host->variety, desc->meshes,
                                desc->mesh_count, error);
    default:
        return INK_OK;
    }
}

static ink_status make_nodes(ink_graph *graph, const ink_graph_desc *desc,
                             const ink_graph_host *host, int32_t *culprit, ink_error *error) {
    if (!INK_RESERVE(host->catalog->memory, &graph->nodes, desc->node_count)) {
        return INK_FAIL_MEMORY(error);
    }
    INK_TRY(ink_graph_wire(graph, desc, host->layers, culprit, error));
    for (*culprit = 0; (size_t)*culprit < graph->nodes.count; ++*culprit) {
        INK_TRY(finish_node(graph, &graph->nodes.items[*culprit], host, error));
    }
    return INK_OK;
}

ink_status ink_graph_make(ink_graph *graph, const ink_graph_desc *desc, const ink_graph_host *host,
                          ink_error *error) {
    ink_graph_desc given;
    int32_t culprit = INK_NONE;
    ink_status status = read_desc(&given, desc, error);
    status = status == INK_OK ? make_nodes(graph, &given, host, &culprit, error) : status;
    if (status != INK_OK) {
        blame(&given, graph, culprit, error);
    }
    return status;
}

void ink_graph_free(ink_graph *graph, ink_memory *memory) {
    for (size_t index = 0; index < graph->nodes.count; index++) {
        INK_FREE(memory, &graph->nodes.items[index].choices);
    }
    INK_FREE(memory, &graph->nodes);
}
