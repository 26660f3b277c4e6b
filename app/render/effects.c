/* Keeps a bounded list of bursts. The vertex shader works out every particle from a burst's age. */
#include "render/effects.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cglm/struct/vec4.h>

#include "builtin/builtin.h"
#include "render/tint.h"

enum { PARTICLES = 10, QUAD_VERTICES = 6 };

/* The attributes of particle.vert. */
typedef struct burst_instance {
    vec4s place;
    vec4s ground;
    vec4s color;
} burst_instance;

void effects_create(render_effects *effects) {
    glGenVertexArrays(1, &effects->vertex_array);
    glGenBuffers(1, &effects->buffer);
    glBindVertexArray(effects->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, effects->buffer);
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        set_attribute(attribute, 4, sizeof(burst_instance), attribute * sizeof(vec4s), 1);
    }
}

void effects_free(render_effects *effects) {
    glDeleteVertexArrays(1, &effects->vertex_array);
    glDeleteBuffers(1, &effects->buffer);
}

/* Any other name is the kind after these: a plain burst. */
static int kind_of(const char *name) {
    const ink_names known = builtin_effect_names();
    int kind = 0;
    while (kind < (int)known.count && strcmp(name, known.names[kind]) != 0) {
        kind++;
    }
    return kind;
}

/* NULL if the list is full of nearer ones. */
static effect_burst *make_room(render_effects *effects, ink_vec3 position, ink_vec3 eye) {
    if (effects->count < MAX_EFFECTS) {
        return &effects->bursts[effects->count++];
    }
    effect_burst *farthest = NULL;
    double most = vec3_distance(eye, position);
    for (effect_burst *burst = effects->bursts; burst < effects->bursts + MAX_EFFECTS; burst++) {
        double distance = vec3_distance(eye, burst->position);
        if (distance > most) {
            most = distance;
            farthest = burst;
        }
    }
    return farthest;
}

void effects_hear(render_effects *effects, const ink_world *world, const ink_event *event,
                  ink_vec3 eye, float now) {
    if (event->type != INK_EVENT_PROMOTE_EFFECT && event->type != INK_EVENT_DEMOTE_EFFECT) {
        return;
    }
    const char *name = ink_asset_name(world, event->asset);
    effect_burst *burst = name ? make_room(effects, event->position, eye) : NULL;
    if (burst) {
        uint64_t hash = XXH3_64bits(&event->position, sizeof event->position);
        *burst = (effect_burst){.position = event->position,
                                .normal = {{event->normal[0], event->normal[1], event->normal[2]}},
                                .color = layer_color(world, event->layer),
                                .started = now,
                                .kind = (float)kind_of(name),
                                .seed = (float)(hash & UINT16_MAX)};
    }
}

void effects_expire(render_effects *effects, float now) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < effects->count; index++) {
        if (now < effects->bursts[index].started + EFFECT_SECONDS) {
            effects->bursts[kept++] = effects->bursts[index];
        }
    }
    effects->count = kept;
}

void effects_draw(const render_effects *effects, const render_pass *pass) {
    if (effects->count == 0 || !pass_use(pass, SHADER_PARTICLE, 0)) {
        return;
    }
    burst_instance instances[MAX_EFFECTS];
    for (uint32_t index = 0; index < effects->count; index++) {
        const effect_burst *burst = &effects->bursts[index];
        instances[index] = (burst_instance){
            glms_vec4(to_floats(vec3_between(pass->eye, burst->position)), burst->started),
            glms_vec4(burst->normal, burst->kind),
            {{burst->color.r, burst->color.g, burst->color.b, burst->seed}}};
    }
    pass_set_two_sided(pass, true);
    glBindVertexArray(effects->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, effects->buffer);
    glBufferData(GL_ARRAY_BUFFER, effects->count * sizeof *instances, instances, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLES, 0, PARTICLES * QUAD_VERTICES, (GLsizei)effects->count);
}
