/* Paint on real animated characters, read at points of the skin that the test poses by itself. */
#include "common/transform.h"
#include "console/dialogue.h"

#include <stdlib.h>

enum { SHOTS = 12, MOMENTS = 3, LAYERS = 4 };

static ink_vec3 posed_vertex(const ink_model_part *part, const ink_transform *joints,
                             size_t vertex) {
    const ink_model_binding *binding = &part->binding;
    const double *bound =
        &(binding->positions != NULL ? binding->positions : part->positions)[3 * vertex];
    const ink_vec3 position = {bound[0], bound[1], bound[2]};
    if (binding->influences == 0) {
        return binding->joint_count > 0 ? transform_point(joints, position) : position;
    }
    ink_vec3 sum = {0, 0, 0};
    for (size_t index = vertex * binding->influences; index < (vertex + 1) * binding->influences;
         index++) {
        sum = vec3_along(sum, transform_point(&joints[binding->vertex_joints[index]], position),
                         binding->vertex_weights[index]);
    }
    return sum;
}

/* The middle of every triangle, as the object stands now. Free it. */
static ink_point *skin_points(const scene_object *object) {
    const ink_model *model = &object->model;
    ink_point *points = calloc(object->triangles, sizeof *points);
    ink_transform *nodes = calloc(model->node_count, sizeof *nodes);
    ink_model_pose(model, object->stance.clip, object->stance.seconds, nodes);
    ink_point *next = points;
    for (uint32_t index = 0; index < model->part_count; index++) {
        const ink_model_part *part = &model->parts[index];
        ink_transform *joints = calloc(part->binding.joint_count + 1, sizeof *joints);
        ink_model_part_joints(part, nodes, joints);
        for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
            const uint32_t *corners = &part->indices[3 * triangle];
            const ink_vec3 first = posed_vertex(part, joints, corners[0]);
            const ink_vec3 along = vec3_between(first, posed_vertex(part, joints, corners[1]));
            const ink_vec3 across = vec3_between(first, posed_vertex(part, joints, corners[2]));
            *next++ = (ink_point){vec3_along(vec3_along(first, along, 1.0 / 3), across, 1.0 / 3),
                                  vec3_cross(along, across), object->surfaces[index]};
        }
        free(joints);
    }
    free(nodes);
    return points;
}

/* INK_NONE also for a triangle with no area. */
static int32_t owner_of(const ink_world *world, const ink_point *point) {
    int32_t owner = INK_NONE;
    if (vec3_length(point->normal) > 0) {
        assert_int_equal(ink_sample_batch(world, point, 1, 0, 0, NULL, &owner, NULL), INK_OK);
    }
    return owner;
}

static void assert_paint_stays(void **state, const char *load) {
    require_assets();
    ask(state, load);
    ask(state, "pose figure 0 0.1");
    ink_world *world = dialogue_scene(state)->world;
    const scene_object *figure = scene_find(dialogue_scene(state), "figure");
    const double size = vec3_distance(figure->bounds.min, figure->bounds.max);
    ink_point *start = skin_points(figure);
    for (int shot = 0; shot < SHOTS; shot++) {
        const ink_point *target = &start[figure->triangles * shot / SHOTS];
        ink_hit hit;
        ink_hit_init(&hit, sizeof hit);
        hit.layer = shot % LAYERS;
        hit.position = target->position;
        hit.normal = vec3_unit(target->normal);
        hit.surface = target->surface;
        hit.radius = size / 16;
        assert_int_equal(ink_paint_batch(world, &hit, 1, NULL, 0, NULL, NULL), INK_OK);
    }
    int32_t *owners = calloc(figure->triangles, sizeof *owners);
    uint64_t painted = 0;
    for (uint64_t index = 0; index < figure->triangles; index++) {
        owners[index] = owner_of(world, &start[index]);
        painted += owners[index] != INK_NONE;
    }
    assert_in_range(painted, figure->triangles / 20, figure->triangles * 19 / 20);
    double farthest = 0;
    for (uint32_t step = 0; step < figure->model.clip_count * MOMENTS; step++) {
        const uint32_t clip = step / MOMENTS;
        char line[BUFSIZ];
        snprintf(line, sizeof line, "pose figure %u %f", clip,
                 figure->model.clips[clip].seconds * (step % MOMENTS + 0.5) / MOMENTS);
        ask(state, line);
        ink_point *points = skin_points(figure);
        uint64_t changed = 0;
        for (uint64_t index = 0; index < figure->triangles; index++) {
            changed += owner_of(world, &points[index]) != owners[index];
            if (owners[index] != INK_NONE) {
                farthest =
                    fmax(farthest, vec3_distance(start[index].position, points[index].position));
            }
        }
        free(points);
        assert_int_equal(changed, 0);
    }
    assert_true(farthest > size / 16);
    free(owners);
    free(start);
}

static void paint_stays_on_a_walking_man(void **state) {
    assert_paint_stays(state,
                       "load \"" INK_ASSETS "/characters/CesiumMan.glb\" name=figure movable");
}

static void paint_stays_on_a_fox_in_centimetres(void **state) {
    assert_paint_stays(state,
                       "load \"" INK_ASSETS "/characters/Fox.glb\" name=figure scale=0.01 movable");
}

static void paint_stays_on_a_robot_of_rigid_parts_and_skins(void **state) {
    assert_paint_stays(state, "load \"" INK_ASSETS "/characters/robot.glb\" name=figure movable");
}

int run_character_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(paint_stays_on_a_walking_man),
        CONSOLE_TEST(paint_stays_on_a_fox_in_centimetres),
        CONSOLE_TEST(paint_stays_on_a_robot_of_rigid_parts_and_skins)};
    return cmocka_run_group_tests_name("characters", tests, scratch_enter, scratch_leave);
}
