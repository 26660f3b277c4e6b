/* Bursts of particles where tiers come and go. */
#ifndef APP_RENDER_EFFECTS_H
#define APP_RENDER_EFFECTS_H

#include <inkfield/event.h>

#include "render/pass.h"

#define EFFECT_SECONDS 1.4F /* as in particle.vert */

enum { MAX_EFFECTS = 256 };

typedef struct effect_burst {
    ink_vec3 position;
    vec3s normal;
    ink_color color;
    float started;
    float kind; /* as in particle.vert */
    float seed;
} effect_burst;

typedef struct render_effects {
    effect_burst bursts[MAX_EFFECTS];
    uint32_t count;
    GLuint vertex_array;
    GLuint buffer;
} render_effects;

void effects_create(render_effects *effects);
void effects_free(render_effects *effects);

/* Starts a burst if the event is an effect. When all are in use, the one farthest from `eye` gives
 * way. It makes no OpenGL calls. */
void effects_hear(render_effects *effects, const ink_world *world, const ink_event *event,
                  ink_vec3 eye, float now);

/* Forgets the bursts that are over. */
void effects_expire(render_effects *effects, float now);

/* Needs blending to be on. */
void effects_draw(const render_effects *effects, const render_pass *pass);

#endif
