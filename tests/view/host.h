/* A renderer with no graphics: it holds textures that only uploads ever write. */
#ifndef TEST_VIEW_HOST_H
#define TEST_VIEW_HOST_H

#include "view/stage.h"

typedef struct host {
    ink_texture_info shapes[INK_TEXTURE_COUNT];
    uint8_t *textures[INK_TEXTURE_COUNT];
} host;

/* Applies what is waiting, and returns how many bytes that was. New textures start as rubbish. */
size_t host_upload(host *renderer, ink_world *world);

/* The same, after a complete update. */
size_t host_catch_up(host *renderer, ink_world *world);
void host_free(host *renderer);

size_t host_texture_bytes(const host *renderer, int texture);
const void *host_texel(const host *renderer, int texture, uint32_t page, uint32_t x, uint32_t y);

/* Reads the atlas as the shader does. A movable must be at rest. */
double host_weight(const host *renderer, const ink_world *world, ink_point point, int layer);

/* Compares every layer with ink_sample_batch at seeded points within `reach` (0 to 1) of the
 * panel's centre. Returns how many of them had paint. */
int host_expect_exact(const host *renderer, const ink_world *world, const panel *square,
                      double reach);

#endif
