/* The public calls of the placer. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "inkfield/world.h"
#include "placer/pass.h"

enum { COMPUTE_VERSION = 43, DEFAULT_INSTANCES = 1 << 21 };

extern const char ink_gl_instance_text[];

struct ink_gl_placer {
    ink_gl *gl;
    ink_gl_orders orders;
    ink_gl_draws draws;
    ink_gl_pass pass;
    bool active;
    bool warned_of_thinning;
};

const char *ink_gl_instance_shader(void) {
    return ink_gl_instance_text;
}

/* Between two structs that may be of different releases. */
static void copy_shared(void *to, size_t to_size, const void *from, size_t from_size) {
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

void ink_gl_placer_desc_init(ink_gl_placer_desc *desc, size_t size) {
    const ink_gl_placer_desc defaults = {(uint32_t)size, DEFAULT_INSTANCES, 0};
    if (desc != NULL) {
        memset(desc, 0, size);
        copy_shared(desc, size, &defaults, sizeof defaults);
    }
}

/* Leaves it as one that was made without compute shaders. */
static void retire(ink_gl_placer *placer) {
    if (placer->active) {
        (void)ink_gpu_serve(ink_gl_world(placer->gl), INK_GPU_UNSERVED, NULL);
        *ink_gl_serving_placer(placer->gl) = NULL;
        ink_gl_pass_free(&placer->pass);
    }
    ink_gl_orders_free(&placer->orders);
    ink_gl_draws_free(&placer->draws);
    *placer = (ink_gl_placer){.gl = placer->gl};
}

static ink_status activate(ink_gl_placer *placer, const ink_gl_placer_desc *desc,
                           ink_error *error) {
    ink_world *world = ink_gl_world(placer->gl);
    ink_texture_info index = {0};
    ink_atlas_desc atlas;
    ink_atlas_desc_init(&atlas, sizeof atlas);
    ink_status status = ink_gl_pass_create(&placer->pass, desc, error);
    (void)ink_texture_get(world, INK_TEXTURE_INDEX, &index, sizeof index, NULL);
    if (status == INK_OK && index.width == 0) {
        status = ink_atlas_set(world, &atlas, error);
    }
    if (status != INK_OK) {
        ink_gl_pass_free(&placer->pass);
        return status;
    }
    ink_gl_placer **serving = ink_gl_serving_placer(placer->gl);
    if (*serving != NULL) {
        retire(*serving);
    }
    /* Whoever served before has taken the requests so far. */
    (void)ink_gpu_serve(world, INK_GPU_UNSERVED, NULL);
    placer->active = true;
    *serving = placer;
    status = ink_gpu_serve(world, INK_GPU_BY_SHADERS, error);
    if (status != INK_OK) {
        retire(placer);
    }
    return status;
}

ink_status ink_gl_placer_create(ink_gl *gl, const ink_gl_placer_desc *desc, ink_gl_placer **placer,
                                ink_error *error) {
    if (gl == NULL || placer == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "gl or placer is NULL");
    }
    *placer = NULL;
    ink_gl_placer_desc given;
    ink_gl_placer_desc_init(&given, sizeof given);
    if (desc != NULL) {
        copy_shared(&given, sizeof given, desc, desc->size);
    }
    if ((desc != NULL && desc->size < sizeof given) || given.max_instances == 0) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT,
                           "max_instances is 0, or desc has not been through its _init function");
    }
    ink_gl_placer *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return INK_GL_FAIL_MEMORY(error);
    }
    made->gl = gl;
    const bool can_compute = epoxy_is_desktop_gl() && epoxy_gl_version() >= COMPUTE_VERSION;
    const ink_status status = can_compute ? activate(made, &given, error) : INK_OK;
    if (status == INK_OK) {
        *placer = made;
    } else {
        free(made);
    }
    return status;
}

void ink_gl_placer_destroy(ink_gl_placer *placer) {
    if (placer != NULL) {
        retire(placer);
        free(placer);
    }
}

int32_t ink_gl_placer_active(const ink_gl_placer *placer) {
    return placer != NULL && placer->active;
}

ink_status ink_gl_placer_set_mesh(ink_gl_placer *placer, int32_t mesh,
                                  const ink_gl_mesh_part *parts, uint32_t count, ink_error *error) {
    if (placer == NULL || (parts == NULL && count > 0)) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "placer or parts is NULL");
    }
    if (ink_mesh_name(ink_gl_world(placer->gl), mesh) == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_UNKNOWN, "there is no mesh %d", mesh);
    }
    return ink_gl_draws_set_mesh(&placer->draws, mesh, parts, count, error);
}

static void take_reports(ink_gl_placer *placer) {
    const ink_gl_report *report = &placer->pass.latest;
    ink_gl_pass_poll(&placer->pass);
    if (report->wanted <= report->drawn || placer->warned_of_thinning) {
        return;
    }
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    (void)ink_world_get_desc(ink_gl_world(placer->gl), &desc, NULL);
    char line[INK_MESSAGE_SIZE];
    (void)snprintf(line, sizeof line,
                   "%u instances are in view and max_instances is %u, so those beyond %.3g m are "
                   "thinned",
                   report->wanted, placer->pass.max_instances,
                   report->thinned_from / desc.units_per_meter);
    if (desc.log != NULL) {
        desc.log(desc.log_user, INK_LOG_WARNING, line);
    }
    placer->warned_of_thinning = true;
}

ink_status ink_gl_placer_update(ink_gl_placer *placer, ink_error *error) {
    if (placer == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "placer is NULL");
    }
    if (!placer->active) {
        return INK_OK;
    }
    ink_world *world = ink_gl_world(placer->gl);
    take_reports(placer);
    const ink_status status = ink_gl_orders_update(&placer->orders, world, error);
    const ink_status listed = ink_gl_draws_update(&placer->draws, world, error);
    if (placer->draws.buckets == 0) {
        placer->pass.latest = (ink_gl_report){0};
    }
    return listed != INK_OK ? listed : status;
}

ink_status ink_gl_placer_run(ink_gl_placer *placer, const ink_cull_desc *view, ink_error *error) {
    if (placer == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "placer is NULL");
    }
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    const ink_status status =
        ink_gl_pass_run(&placer->pass, placer->gl, &placer->orders, &placer->draws, view, error);
    glUseProgram((GLuint)program);
    return status;
}

uint32_t ink_gl_placer_draws(const ink_gl_placer *placer, ink_gl_draw *draws, uint32_t capacity,
                             size_t stride) {
    const size_t count = placer != NULL ? placer->draws.list.count : 0;
    for (size_t index = 0; draws != NULL && index < count && index < capacity; index++) {
        copy_shared((char *)draws + index * stride, stride, &placer->draws.list.items[index],
                    sizeof *draws);
    }
    return (uint32_t)count;
}

void ink_gl_placer_bind(const ink_gl_placer *placer, uint32_t first_attribute) {
    static const struct {
        GLint count;
        GLenum type;
        GLuint offset;
    } attributes[INK_GL_INSTANCE_ATTRIBUTES] = {
        {4, GL_FLOAT, offsetof(ink_gl_instance, root)},
        {4, GL_SHORT, offsetof(ink_gl_instance, turn)},
        {2, GL_UNSIGNED_SHORT, offsetof(ink_gl_instance, rank)},
        {1, GL_FLOAT, offsetof(ink_gl_instance, sink)}};
    if (!ink_gl_placer_active(placer)) {
        return;
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, placer->draws.commands.name);
    glBindVertexBuffer(first_attribute, placer->pass.instances.name, 0, sizeof(ink_gl_instance));
    glVertexBindingDivisor(first_attribute, 1);
    for (GLuint index = 0; index < INK_GL_INSTANCE_ATTRIBUTES; index++) {
        glEnableVertexAttribArray(first_attribute + index);
        glVertexAttribFormat(first_attribute + index, attributes[index].count,
                             attributes[index].type, GL_TRUE, attributes[index].offset);
        glVertexAttribBinding(first_attribute + index, first_attribute);
    }
}

uint32_t ink_gl_placer_buffer(const ink_gl_placer *placer, int32_t buffer) {
    if (placer == NULL) {
        return 0;
    }
    const GLuint names[] = {[INK_GL_BUFFER_INSTANCES] = placer->pass.instances.name,
                            [INK_GL_BUFFER_COMMANDS] = placer->draws.commands.name,
                            [INK_GL_BUFFER_IDS] = placer->pass.ids.name};
    return (uint32_t)buffer < sizeof names / sizeof *names ? names[buffer] : 0;
}

void ink_gl_placer_stats_get(ink_gl_placer *placer, ink_gl_placer_stats *stats, size_t size) {
    if (placer == NULL || stats == NULL) {
        return;
    }
    take_reports(placer);
    const ink_gl_orders *orders = &placer->orders;
    const ink_gl_pass *pass = &placer->pass;
    const ink_gl_placer_stats found = {
        .cells = orders->cells,
        .uploaded_cells = orders->uploaded_cells,
        .uploaded_bytes = orders->uploaded_bytes,
        .buffer_bytes = orders->rows.size + orders->slots.size + placer->draws.tables.size +
                        placer->draws.commands.size + pass->items.size + pass->tally.size +
                        pass->instances.size + pass->ids.size,
        .wanted = pass->latest.wanted,
        .drawn = pass->latest.drawn,
        .thin_distance = pass->latest.thinned_from};
    copy_shared(stats, size, &found, sizeof found);
}
