/* The colours that stand for a layer and for a backend. */
#ifndef APP_RENDER_TINT_H
#define APP_RENDER_TINT_H

#include <inkfield/layer.h>

/* White for erasing, or if there is no such layer. */
static inline ink_color layer_color(const ink_world *world, int32_t layer) {
    ink_look look;
    ink_look_init(&look, sizeof look);
    return ink_layer_get_look(world, layer, &look, NULL) == INK_OK ? look.color
                                                                   : (ink_color){0.9F, 0.9F, 0.9F};
}

/* Orange for flat, blue for clustered and magenta for gpu. */
static inline ink_color backend_color(int32_t backend) {
    return backend == INK_BACKEND_FLAT        ? (ink_color){1, 0.24F, 0.02F}
           : backend == INK_BACKEND_CLUSTERED ? (ink_color){0.03F, 0.3F, 1}
                                              : (ink_color){1, 0.05F, 0.8F};
}

#endif
