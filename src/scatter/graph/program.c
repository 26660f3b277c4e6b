/* Flattens a graph into straight paths of steps, for shaders/place/graph.glsl. A point tries them
 * in the order in which run.c pushes it through. */
#include "scatter/order.h"

enum { STEP_SAMPLE, STEP_OWNER, STEP_TEST, STEP_CURVE, STEP_NOISE, STEP_TRANSFORM };

enum {
    MOST_NODES_ON_PATHS = 128,
    SCRATCH = INK_AT_SPLAT_COUNT /* which no graph that shaders run uses */
};

static const char *node_fallback(const ink_node *node) {
    switch (node->desc.type) {
    case INK_NODE_SPACING:
        return "its graph has a spacing node, which compares points with those of other cells";
    case INK_NODE_SPLATS:
        return "its graph has a splats node, and only the CPU keeps splats";
    case INK_NODE_CUSTOM:
        return "its graph has a custom node, which calls the host";
    case INK_NODE_CURVE:
        return node->write == INK_AT_SCALE && node->desc.curve.count == 0
                   ? "its graph scales by a curve with no points, so culling knows no bound"
                   : NULL;
    default:
        return NULL;
    }
}

/* Adds up the lengths of the paths that go on from a node, until they are too many. */
static void measure_paths(const ink_graph *graph, const ink_node *node, int length, int *total) {
    *total += node->outputs[0] | node->outputs[1] ? 0 : length;
    for (int output = 0; output < 2; output++) {
        for (uint64_t fed = node->outputs[output]; fed && *total <= MOST_NODES_ON_PATHS;) {
            measure_paths(graph, &graph->nodes.items[ink_take_wide_bit(&fed)], length + 1, total);
        }
    }
}

const char *ink_graph_fallback(const ink_graph *graph) {
    int total = 0;
    for (size_t index = 0; index < graph->nodes.count; index++) {
        const ink_node *node = &graph->nodes.items[index];
        if (node_fallback(node)) {
            return node_fallback(node);
        }
        if (node->desc.type == INK_NODE_POINTS) {
            measure_paths(graph, node, 1, &total);
        }
    }
    return total > MOST_NODES_ON_PATHS ? "its graph's paths have more than 128 nodes in all" : NULL;
}

typedef struct compiling {
    const ink_sowing *sow;
    const ink_node *spawn;
    ink_order *order;
    const ink_node *path[INK_MAX_NODES];
    int outputs[INK_MAX_NODES]; /* by which it leaves each */
    uint64_t written;           /* attributes, on this path so far */
    ink_stretch_limits here, most;
} compiling;

static uint32_t step_word(int step, int read, int write, bool flag) {
    return (uint32_t)step | (uint32_t)read << 8 | (uint32_t)write << 16 | (uint32_t)flag << 24;
}

static void put_sample(compiling *work, int layer, int attribute) {
    ink_order_put(work->order, step_word(STEP_SAMPLE, 0, attribute, false), (uint32_t)layer, 0, 0);
}

static void put_owner(compiling *work, int attribute) {
    ink_order_put(work->order, step_word(STEP_OWNER, 0, attribute, false),
                  ~work->sow->bed->soil->layers->local, 0, 0);
}

static void put_sample_all(compiling *work) {
    const uint64_t *hashes = work->sow->tier->graph.attribute_layers;
    for (int attribute = INK_AT_NAMED; attribute < INK_ATTRIBUTES; attribute++) {
        if (hashes[attribute]) {
            put_sample(work, ink_sowing_layer_named(work->sow, hashes[attribute]), attribute);
        }
    }
    put_owner(work, INK_AT_OWNER);
}

static void put_test(compiling *work, const ink_node *node, bool inverted) {
    float range[2] = {node->desc.min, node->desc.max};
    if (node->read == INK_NONE) {
        const int layer = ink_sowing_layer_named(work->sow, node->layer_hash);
        range[0] = (float)(layer == INK_NONE ? INK_MAX_LAYERS : layer);
        range[1] = range[0];
        put_owner(work, SCRATCH);
    }
    const int read = node->read == INK_NONE ? SCRATCH : node->read;
    ink_order_put(work->order, step_word(STEP_TEST, read, 0, inverted), ink_float_word(range[0]),
                  ink_float_word(range[1]), 0);
}

/* The shader leaves named attributes unset, so the first curve into one assigns it. */
static void put_curve(compiling *work, const ink_node *node) {
    const uint32_t count = node->desc.curve.count;
    const bool assigns = node->write >= INK_AT_NAMED && !(work->written >> node->write & 1);
    ink_order_put(work->order, step_word(STEP_CURVE, node->read, node->write, assigns), count, 0,
                  0);
    double largest = 0;
    for (uint32_t index = 0; index < count; index++) {
        const float *point = node->curve[index];
        largest = ink_max(largest, fabsf(point[1]));
        ink_order_put(work->order, ink_float_word(point[0]), ink_float_word(point[1]),
                      ink_float_word(index + 1 < count ? ink_curve_slope(node, index) : 0), 0);
    }
    work->here.scale *= node->write == INK_AT_SCALE ? largest : 1;
}

static void put_noise(compiling *work, const ink_node *node) {
    const ink_noise_patch patch =
        ink_sowing_noise(work->sow, node, ink_cube_corner(work->sow->bed->key.cube));
    ink_order_put(work->order, step_word(STEP_NOISE, 0, node->write, false), patch.seed, 0, 0);
    for (int octave = 0; octave < INK_OCTAVES; octave++) {
        const uint32_t *corner = patch.corners[octave];
        const float *fraction = patch.fractions[octave];
        ink_order_put(work->order, corner[0], corner[1], corner[2], 0);
        ink_order_put(work->order, ink_float_word(fraction[0]), ink_float_word(fraction[1]),
                      ink_float_word(fraction[2]), ink_float_word(patch.steps[octave]));
    }
}

static void put_ranges(ink_order *order, const float first[2], const float second[2]) {
    ink_order_put(order, ink_float_word(first[0]), ink_float_word(first[1]),
                  ink_float_word(second[0]), ink_float_word(second[1]));
}

static void put_transform(compiling *work, const ink_node *node) {
    const ink_node_desc *desc = &node->desc;
    ink_order_put(work->order, step_word(STEP_TRANSFORM, 0, 0, false), (uint32_t)node->seed, 0, 0);
    put_ranges(work->order, desc->tilt, desc->scale);
    put_ranges(work->order, desc->yaw, desc->sink);
    work->here.scale *= ink_max(fabsf(desc->scale[0]), fabsf(desc->scale[1]));
    work->here.sink += ink_max(fabsf(desc->sink[0]), fabsf(desc->sink[1]));
}

static void put_node(compiling *work, const ink_node *node, int output) {
    const int32_t type = node->desc.type;
    if (type == INK_NODE_SAMPLE) {
        put_sample(work,
                   node->layer_hash ? ink_sowing_layer_named(work->sow, node->layer_hash)
                                    : work->sow->layer,
                   node->write);
    } else if (type == INK_NODE_SAMPLE_ALL) {
        put_sample_all(work);
    } else if (type == INK_NODE_FILTER || type == INK_NODE_BRANCH) {
        put_test(work, node, output == 1);
    } else if (type == INK_NODE_CURVE) {
        put_curve(work, node);
    } else if (type == INK_NODE_NOISE) {
        put_noise(work, node);
    } else if (type == INK_NODE_TRANSFORM) {
        put_transform(work, node);
    }
    if (node->write == INK_AT_SCALE && type != INK_NODE_CURVE) {
        work->here.scale = 1;
    }
    work->written |= node->write == INK_NONE ? 0 : (uint64_t)1 << node->write;
}

static void put_path(compiling *work, int length) {
    ink_order *order = work->order;
    const ink_space *space = order->catalog->space;
    const size_t start = order->count;
    ink_order_put(order, 0, ink_float_word(ink_corner_height(work->sow->bed->key, space->up_axis)),
                  ink_float_word(space->voxel_size), 0);
    work->written = 0;
    work->here = (ink_stretch_limits){1, 0};
    for (int index = 0; index < length; index++) {
        put_node(work, work->path[index], work->outputs[index]);
    }
    ink_order_amend(order, start, (uint32_t)(order->count - start) / INK_ROW);
    work->most.scale = ink_max(work->most.scale, work->here.scale);
    work->most.sink = ink_max(work->most.sink, work->here.sink);
}

static void follow(compiling *work, const ink_node *node, int length) {
    if (node == work->spawn) {
        put_path(work, length);
    }
    work->path[length] = node;
    for (int output = 0; output < 2; output++) {
        work->outputs[length] = output;
        for (uint64_t fed = node->outputs[output]; fed;) {
            follow(work, &work->sow->tier->graph.nodes.items[ink_take_wide_bit(&fed)], length + 1);
        }
    }
}

ink_stretch_limits ink_graph_compile(const ink_sowing *sow, const ink_node *source,
                                     const ink_node *spawn, ink_order *order) {
    compiling work = {.sow = sow, .spawn = spawn, .order = order};
    follow(&work, source, 0);
    return work.most;
}
