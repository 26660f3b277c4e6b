/* Tells scripts how the clusters in range differ from those that they show. Godot culls the rest.
 */
#include "call.h"

#include <stdlib.h>
#include <string.h>

struct gd_shown {
    ink_draw draw; /* of no cluster in a slot that shows nothing */
    bool seen;
};

static ink_status run_variety(gd_call *call) {
    static const gd_member members[] = {GD_MEMBER(ink_variety, ghost, FLAG),
                                        GD_MEMBER(ink_variety, material, INT32),
                                        GD_MEMBER(ink_variety, shadow, FLAG),
                                        {0}};
    ink_variety variety;
    GD_TRY(ink_variety_get(call->world, (int32_t)gd_to_int(call->arguments[0]), &variety,
                           sizeof variety, &call->error));
    return gd_answer(call, gd_record(members, &variety));
}

static ink_status run_set_mesh_bounds(gd_call *call) {
    const float *parts = gd_content(call->arguments[1]);
    const ink_box box = {{parts[0], parts[1], parts[2]},
                         {parts[0] + parts[3], parts[1] + parts[4], parts[2] + parts[5]}};
    return ink_mesh_set_bounds(call->world, (int32_t)gd_to_int(call->arguments[0]), &box,
                               &call->error);
}

/* A MultiMesh's buffer. Transforms past those that the cluster still has are zero, and draw
 * nothing. */
static ink_status put_buffer(gd_call *call, const ink_draw *draw, gd_value *change) {
    const size_t size = draw->total * sizeof(ink_instance_transform);
    void *transforms = NULL;
    gd_put(change, "buffer", gd_buffer(size, &transforms));
    ink_instance *instances = transforms ? malloc(draw->total * sizeof *instances) : NULL;
    if (!instances) {
        return GD_FAIL_MEMORY(call);
    }
    memset(transforms, 0, size);
    const uint32_t count = ink_cluster_instances(call->world, draw->cluster, instances, draw->total,
                                                 sizeof *instances);
    const ink_status status = ink_instance_transforms(
        call->world, instances, count, sizeof *instances, &draw->origin, transforms, &call->error);
    free(instances);
    return status;
}

static ink_status show(gd_call *call, const ink_draw *draw, gd_value *changes) {
    static const gd_member members[] = {GD_MEMBER(ink_draw, slot, UINT32),
                                        GD_MEMBER(ink_draw, variety, INT32),
                                        GD_MEMBER(ink_draw, mesh, INT32),
                                        GD_MEMBER(ink_draw, count, UINT32),
                                        GD_MEMBER(ink_draw, total, UINT32),
                                        GD_MEMBER(ink_draw, origin, VECTOR),
                                        {0}};
    gd_core *core = call->core;
    if (draw->slot >= core->shown_count) {
        const uint32_t count = 2 * draw->slot + 1;
        gd_shown *more = realloc(core->shown, count * sizeof *more);
        if (!more) {
            return GD_FAIL_MEMORY(call);
        }
        memset(more + core->shown_count, 0, (count - core->shown_count) * sizeof *more);
        core->shown = more;
        core->shown_count = count;
    }
    const ink_draw before = core->shown[draw->slot].draw;
    core->shown[draw->slot] = (gd_shown){*draw, true};
    if (before.version == draw->version && before.mesh == draw->mesh &&
        before.count == draw->count) {
        return INK_OK;
    }
    gd_value change = gd_record(members, draw);
    const ink_status status =
        before.version != draw->version ? put_buffer(call, draw, &change) : INK_OK;
    gd_append(changes, change);
    return status;
}

static void hide_unseen(gd_core *core, gd_value *changes) {
    for (uint32_t slot = 0; slot < core->shown_count; slot++) {
        gd_shown *shown = &core->shown[slot];
        if (!shown->seen && shown->draw.cluster) {
            gd_value change = gd_empty(GD_TYPE(DICTIONARY));
            gd_put(&change, "slot", gd_int(slot));
            gd_append(changes, change);
            shown->draw = (ink_draw){0};
        }
        shown->seen = false;
    }
}

/* The eye, and the scale of distances. A change with nothing but a slot empties it. */
static ink_status run_cluster_changes(gd_call *call) {
    gd_core *core = call->core;
    ink_cull_desc view;
    ink_cull_desc_init(&view, sizeof view);
    view.all_backends = true;
    view.eye = gd_to_vector(call->arguments[0]);
    view.distance_scale = gd_to_float(call->arguments[1]);
    uint32_t count = ink_clusters_get(call->world, NULL, 0, 0);
    ink_draw *draws = gd_borrow(call, count, sizeof *draws);
    if (!draws) {
        return GD_FAIL_MEMORY(call);
    }
    GD_TRY(
        ink_clusters_cull(call->world, &view, draws, count, sizeof *draws, &count, &call->error));
    (void)gd_answer(call, gd_empty(GD_TYPE(ARRAY)));
    for (uint32_t index = 0; index < count; index++) {
        GD_TRY(show(call, &draws[index], &call->result));
    }
    hide_unseen(core, &call->result);
    return INK_OK;
}

const gd_method gd_cluster_methods[] = {{"variety", "i", run_variety, false},
                                        {"set_mesh_bounds", "ix", run_set_mesh_bounds, false},
                                        {"cluster_changes", "vf", run_cluster_changes, false},
                                        {0}};
