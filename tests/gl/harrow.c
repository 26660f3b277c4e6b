/* Instances are read through the draws' commands, as a renderer reaches them. */
#include "gl/harrow.h"

#include <epoxy/gl.h>

enum { MOST_DRAWS = 64, INDICES_APART = 100, PARTS = 2 };

typedef struct command {
    uint32_t index_count, instance_count, first_index, base_vertex, first_instance;
} command;

harrow harrow_open(ink_world *world, uint32_t max_instances) {
    harrow rig = {.world = world};
    assert_ok(ink_gl_create(world, &rig.gl, NULL));
    ink_cull_desc_init(&rig.view, sizeof rig.view);
    return harrow_with_placer(rig, max_instances);
}

harrow harrow_with_placer(harrow rig, uint32_t max_instances) {
    ink_world *world = rig.world;
    ink_gl_placer_desc desc;
    ink_gl_placer_desc_init(&desc, sizeof desc);
    desc.max_instances = max_instances;
    desc.ids = 1;
    ink_error error;
    if (ink_gl_placer_create(rig.gl, &desc, &rig.placer, &error) != INK_OK) {
        fail_msg("%s", error.message);
    }
    for (int32_t mesh = 0; ink_mesh_name(world, mesh); mesh++) {
        const uint32_t first = INDICES_APART * (uint32_t)mesh;
        const ink_gl_mesh_part parts[PARTS] = {{3, first, 0}, {3, first + 3, 0}};
        const ink_box box = {V(0.1, -0.1, -0.2), V(0.3, 0.4, 0.1)};
        assert_ok(ink_gl_placer_set_mesh(rig.placer, mesh, parts, PARTS, NULL));
        assert_ok(ink_mesh_set_bounds(world, mesh, &box, NULL));
    }
    return rig;
}

void harrow_close(harrow *rig) {
    ink_gl_placer_destroy(rig->placer);
    ink_gl_destroy(rig->gl);
    ink_world_destroy(rig->world);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

ink_gl_placer_stats harrow_stats(const harrow *rig) {
    ink_gl_placer_stats stats;
    glFinish();
    ink_gl_placer_stats_get(rig->placer, &stats, sizeof stats);
    return stats;
}

static void read_back(const harrow *rig, int32_t buffer, size_t offset, size_t size, void *bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, ink_gl_placer_buffer(rig->placer, buffer));
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static int compare_ids(const void *first, const void *second) {
    const ink_instance_id *one = first;
    const ink_instance_id *other = second;
    return one->high != other->high ? (one->high > other->high) - (one->high < other->high)
                                    : (one->low > other->low) - (one->low < other->low);
}

static void add_sprouts(const harrow *rig, const ink_gl_draw *draw, sprout_list *list) {
    command both[PARTS];
    read_back(rig, INK_GL_BUFFER_COMMANDS, draw->command, sizeof both, both);
    assert_int_equal(both[0].first_index, INDICES_APART * draw->mesh);
    both[1].first_index -= 3;
    assert_memory_equal(&both[0], &both[1], sizeof *both);
    const size_t first = both->first_instance;
    const size_t count = both->instance_count;
    ink_gl_instance *instances = calloc(count + 1, sizeof *instances);
    ink_instance_id *ids = calloc(count + 1, sizeof *ids);
    sprout *more = realloc(list->items, (list->count + count + 1) * sizeof *more);
    assert_non_null(more);
    list->items = more;
    read_back(rig, INK_GL_BUFFER_INSTANCES, first * sizeof *instances, count * sizeof *instances,
              instances);
    read_back(rig, INK_GL_BUFFER_IDS, first * sizeof *ids, count * sizeof *ids, ids);
    for (size_t index = 0; index < count; index++) {
        list->items[list->count++] = (sprout){ids[index], instances[index], *draw};
    }
    free(instances);
    free(ids);
}

sprout_list harrow_run(harrow *rig) {
    settle(rig->world);
    assert_ok(ink_gl_upload(rig->gl, NULL, NULL));
    assert_ok(ink_gl_placer_update(rig->placer, NULL));
    assert_ok(ink_gl_placer_run(rig->placer, &rig->view, NULL));
    ink_gl_draw draws[MOST_DRAWS];
    const uint32_t count = ink_gl_placer_draws(rig->placer, draws, MOST_DRAWS, sizeof *draws);
    assert_true(count <= MOST_DRAWS);
    sprout_list list = {calloc(1, sizeof(sprout)), 0};
    for (uint32_t index = 0; index < count; index += PARTS) {
        add_sprouts(rig, &draws[index], &list);
    }
    qsort(list.items, list.count, sizeof *list.items, compare_ids);
    return list;
}

const sprout *find_sprout(sprout_list list, ink_instance_id id) {
    return bsearch(&id, list.items, list.count, sizeof *list.items, compare_ids);
}

/* By the quaternion's matrix, where ink_instance.glsl uses cross products. */
static void place_vertex(const sprout *one, const double vertex[3], double placed[3]) {
    const int16_t *turn = one->instance.turn;
    const double x = turn[0] / 32767.0;
    const double y = turn[1] / 32767.0;
    const double z = turn[2] / 32767.0;
    const double w = turn[3] / 32767.0;
    const double halves[3][3] = {{0.5 - y * y - z * z, x * y - z * w, x * z + y * w},
                                 {x * y + z * w, 0.5 - x * x - z * z, y * z - x * w},
                                 {x * z - y * w, y * z + x * w, 0.5 - x * x - y * y}};
    for (int row = 0; row < 3; row++) {
        placed[row] = one->instance.root[row];
        for (int axis = 0; axis < 3; axis++) {
            placed[row] += 2 * halves[row][axis] * one->instance.scale *
                           (vertex[axis] - one->draw.anchor[axis] -
                            one->instance.sink * one->draw.height[axis]);
        }
    }
}

void assert_sprouts_are_true(const harrow *rig, sprout_list sprouts, instance_list expected) {
    static const double vertices[][3] = {{0, 0, 0}, {0.3, 0, 0}, {0, 0.4, 0}, {0, 0, -0.2}};
    for (const sprout *one = sprouts.items; one < sprouts.items + sprouts.count; one++) {
        const ink_instance *twin = find_instance(expected, one->id);
        assert_non_null(twin);
        assert_true(one == sprouts.items || compare_ids(one - 1, one) < 0);
        assert_int_equal(one->draw.variety, twin->variety);
        ink_instance_transform transform;
        assert_ok(ink_instance_transforms(rig->world, twin, 1, sizeof *twin, &rig->view.origin,
                                          &transform, NULL));
        for (size_t index = 0; index < COUNT(vertices); index++) {
            const double *vertex = vertices[index];
            double gap[3];
            place_vertex(one, vertex, gap);
            for (int axis = 0; axis < 3; axis++) {
                const float *row = transform.rows[axis];
                gap[axis] -= row[0] * vertex[0] + row[1] * vertex[1] + row[2] * vertex[2] + row[3];
            }
            assert_near(distance_between(V(gap[0], gap[1], gap[2]), ORIGIN), 0, 0.001);
        }
    }
}

size_t assert_gpu_has_all(harrow *rig) {
    const sprout_list sprouts = harrow_run(rig);
    const instance_list expected = instances_of(rig->world);
    assert_sprouts_are_true(rig, sprouts, expected);
    assert_int_equal(sprouts.count, expected.count);
    free(sprouts.items);
    free(expected.items);
    return sprouts.count;
}
