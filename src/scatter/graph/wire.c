/* Finds each node's inputs and attributes by name, and refuses a graph that cannot run. */
#include "scatter/graph/graph.h"

#include "base/bits.h"
#include "base/desc.h"
#include "base/hash.h"

static const char PAINT_PREFIX[] = "paint.";
static const char ELSE_SUFFIX[] = ".else";

typedef struct wiring {
    ink_graph *graph;
    ink_names layers;
    int32_t *at; /* the node in hand */
    ink_error *error;
    const char *attributes[INK_ATTRIBUTES];
    int attribute_count;
    uint64_t inputs[INK_MAX_NODES];
    uint64_t written[INK_MAX_NODES]; /* the attributes that all of a node's points leave it with */
    uint32_t paths[INK_MAX_NODES];
    uint64_t entered, settled;
} wiring;

static ink_status read_layer(const wiring *wires, const char *name, uint64_t *hash) {
    bool known = wires->layers.count == 0;
    for (uint32_t index = 0; index < wires->layers.count; index++) {
        known = known || strcmp(wires->layers.names[index], name) == 0;
    }
    *hash = ink_hash_text(name, 0);
    return known ? INK_OK
                 : INK_FAIL(wires->error, INK_ERROR_UNKNOWN, "there is no layer \"%s\"", name);
}

static ink_status read_attribute(wiring *wires, const char *name, int *attribute) {
    *attribute = INK_NONE;
    if (!name) {
        return INK_OK;
    }
    for (*attribute = 0; *attribute < wires->attribute_count; ++*attribute) {
        if (wires->attributes[*attribute] && strcmp(wires->attributes[*attribute], name) == 0) {
            return INK_OK;
        }
    }
    if (wires->attribute_count == INK_ATTRIBUTES) {
        return INK_FAIL(wires->error, INK_ERROR_LIMIT, "a graph can name at most %d attributes",
                        INK_MAX_ATTRIBUTES);
    }
    wires->attributes[wires->attribute_count++] = name;
    return strncmp(name, PAINT_PREFIX, strlen(PAINT_PREFIX)) == 0
               ? read_layer(wires, name + strlen(PAINT_PREFIX),
                            &wires->graph->attribute_layers[*attribute])
               : INK_OK;
}

static const char *written_name(const ink_node_desc *desc) {
    static const char *const usual[INK_NODE_CUSTOM + 1] = {
        [INK_NODE_SAMPLE] = "paint", [INK_NODE_CURVE] = "density", [INK_NODE_NOISE] = "noise"};
    return desc->into && ink_node_reads(desc->type, "into") ? desc->into : usual[desc->type];
}

static ink_status check_needs(const ink_node_desc *desc, ink_error *error) {
    const bool tests = desc->type == INK_NODE_FILTER || desc->type == INK_NODE_BRANCH;
    if (tests && !desc->attribute == !desc->layer) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "it needs either an attribute or a layer to test");
    }
    if (tests && desc->min > desc->max) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "min is above max");
    }
    if (desc->type == INK_NODE_CURVE && !desc->attribute) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "it needs an attribute to read");
    }
    return desc->type == INK_NODE_CUSTOM && !desc->function
               ? INK_FAIL(error, INK_ERROR_ARGUMENT, "it needs a function")
               : INK_OK;
}

static ink_status read_names(wiring *wires, ink_node *node) {
    const ink_node_desc *desc = &node->desc;
    INK_TRY(check_needs(desc, wires->error));
    if (desc->layer && ink_node_reads(desc->type, "layer")) {
        INK_TRY(read_layer(wires, desc->layer, &node->layer_hash));
    }
    INK_TRY(read_attribute(wires, ink_node_reads(desc->type, "attribute") ? desc->attribute : NULL,
                           &node->read));
    INK_TRY(read_attribute(wires, written_name(desc), &node->write));
    if (node->write != INK_NONE && node->write != INK_AT_DENSITY && node->write != INK_AT_SCALE &&
        (node->write < INK_AT_NAMED || wires->graph->attribute_layers[node->write])) {
        return INK_FAIL(wires->error, INK_ERROR_ARGUMENT, "the attribute \"%s\" can only be read",
                        desc->into);
    }
    for (const ink_node *other = wires->graph->nodes.items; desc->name && other < node; other++) {
        if (other->desc.name && strcmp(other->desc.name, desc->name) == 0) {
            return INK_FAIL(wires->error, INK_ERROR_ARGUMENT, "another node has the same name");
        }
    }
    return INK_OK;
}

static ink_status connect(wiring *wires, size_t from, int output) {
    ink_node *node = &wires->graph->nodes.items[from];
    if (node->desc.type == INK_NODE_SPAWN) {
        return INK_FAIL(wires->error, INK_ERROR_ARGUMENT,
                        "a spawn node feeds no other: name another input");
    }
    node->outputs[output] |= (uint64_t)1 << *wires->at;
    wires->inputs[*wires->at] |= (uint64_t)1 << from;
    return INK_OK;
}

static ink_status connect_named(wiring *wires, const char *input) {
    for (size_t from = 0; from < wires->graph->nodes.count; from++) {
        const ink_node_desc *desc = &wires->graph->nodes.items[from].desc;
        const bool begins = desc->name && strncmp(input, desc->name, strlen(desc->name)) == 0;
        const char *rest = begins ? input + strlen(desc->name) : NULL;
        if (rest && (!*rest || (desc->type == INK_NODE_BRANCH && strcmp(rest, ELSE_SUFFIX) == 0))) {
            return connect(wires, from, *rest != 0);
        }
    }
    return INK_FAIL(wires->error, INK_ERROR_UNKNOWN,
                    "its input \"%s\" is no node's name, nor a branch's with \".else\"", input);
}

static ink_status connect_inputs(wiring *wires, const ink_node_desc *desc) {
    const uint32_t count = desc->input.count;
    if (desc->type == INK_NODE_POINTS) {
        return count == 0 ? INK_OK
                          : INK_FAIL(wires->error, INK_ERROR_ARGUMENT, "it takes no input");
    }
    if (count > 1 && desc->type != INK_NODE_MERGE) {
        return INK_FAIL(wires->error, INK_ERROR_ARGUMENT, "only a merge takes several inputs");
    }
    if (count == 0 && *wires->at == 0) {
        return INK_FAIL(wires->error, INK_ERROR_ARGUMENT,
                        "it has no input: start with a points node");
    }
    for (uint32_t index = 0; index < count; index++) {
        INK_TRY(connect_named(wires, desc->input.names[index]));
    }
    return count == 0 ? connect(wires, (size_t)*wires->at - 1, 0) : INK_OK;
}

static uint64_t attributes_written(const wiring *wires, const ink_node *node) {
    uint64_t written = node->write == INK_NONE ? 0 : (uint64_t)1 << node->write;
    for (int attribute = 0; attribute < wires->attribute_count; attribute++) {
        const bool sampled = attribute == INK_AT_OWNER || wires->graph->attribute_layers[attribute];
        const bool of_splats = attribute > INK_AT_OWNER && attribute < INK_AT_NAMED;
        const bool wrote = node->desc.type == INK_NODE_SAMPLE_ALL
                               ? sampled
                               : node->desc.type == INK_NODE_SPLATS && of_splats;
        written |= (uint64_t)wrote << attribute;
    }
    return written;
}

/* Settles all that feeds a node, and then the node. */
static ink_status settle(wiring *wires, int32_t index) {
    const uint64_t own = (uint64_t)1 << index;
    ink_node *node = &wires->graph->nodes.items[index];
    if (wires->entered & own) {
        *wires->at = index;
        return wires->settled & own ? INK_OK
                                    : INK_FAIL(wires->error, INK_ERROR_ARGUMENT,
                                               "it is part of a cycle: its points come back to it");
    }
    wires->entered |= own;
    const bool is_source = node->desc.type == INK_NODE_POINTS;
    uint64_t known = is_source ? (1U << INK_AT_OWNER) - 1 : UINT64_MAX;
    node->sources = is_source ? own : 0;
    wires->graph->sources |= node->sources;
    wires->paths[index] = is_source;
    for (uint64_t inputs = wires->inputs[index]; inputs;) {
        const int from = ink_take_wide_bit(&inputs);
        INK_TRY(settle(wires, from));
        known &= wires->written[from];
        node->sources |= wires->graph->nodes.items[from].sources;
        wires->paths[index] += wires->paths[from];
    }
    *wires->at = index;
    if (wires->paths[index] > INK_MAX_GRAPH_PATHS) {
        return INK_FAIL(wires->error, INK_ERROR_LIMIT, "at most %d paths may lead to a node",
                        INK_MAX_GRAPH_PATHS);
    }
    if (node->read != INK_NONE && !(known >> node->read & 1)) {
        return INK_FAIL(wires->error, INK_ERROR_UNKNOWN,
                        "no node before it writes the attribute \"%s\" for all its points",
                        node->desc.attribute);
    }
    wires->written[index] = known | attributes_written(wires, node);
    wires->settled |= own;
    return INK_OK;
}

ink_status ink_graph_wire(ink_graph *graph, const ink_graph_desc *desc, ink_names layers,
                          int32_t *culprit, ink_error *error) {
    wiring wires = {.graph = graph,
                    .layers = layers,
                    .at = culprit,
                    .error = error,
                    .attributes = {"rank", "slope", "height", "tier", "density",
                                   "scale", [INK_AT_OWNER] = "owner", "splat.distance",
                                   "splat.intensity", "splat.count"},
                    .attribute_count = INK_AT_NAMED};
    const int32_t count = (int32_t)desc->node_count;
    bool spawns = false;
    for (*culprit = 0; *culprit < count; ++*culprit) {
        ink_node *node = &graph->nodes.items[*culprit];
        *node = (ink_node){0};
        INK_TRY(
            ink_section_read(INK_SECTION_NODE, &node->desc, desc->nodes, (size_t)*culprit, error));
        graph->nodes.count++;
        INK_TRY(read_names(&wires, node));
        spawns = spawns || node->desc.type == INK_NODE_SPAWN;
        graph->reads_splats |=
            node->desc.type == INK_NODE_SPLATS || node->desc.type == INK_NODE_CUSTOM;
    }
    for (*culprit = 0; *culprit < count; ++*culprit) {
        INK_TRY(connect_inputs(&wires, &graph->nodes.items[*culprit].desc));
    }
    for (int32_t index = 0; index < count; index++) {
        INK_TRY(settle(&wires, index));
    }
    *culprit = INK_NONE;
    return spawns
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_ARGUMENT, "it has no spawn node, so nothing would grow");
}
