/* How much work the renderer spends on a frame. */
#ifndef APP_RENDER_QUALITY_H
#define APP_RENDER_QUALITY_H

#include <stdbool.h>

typedef struct render_quality {
    int samples;         /* per pixel; with 0, edges are smoothed afterwards */
    int shadow_side;     /* texels across a cascade */
    bool moving_shadows; /* plants and props cast shadows, so cascades are drawn every frame */
    bool fast_shaders;
    float distance_scale; /* multiplies the distances at which plants get simpler and fewer */
    float terrain_detail; /* a patch is split within this many times its size */
} render_quality;

static const render_quality QUALITY_HIGH = {4, 2048, true, false, 1, 6};
static const render_quality QUALITY_LOW = {0, 1024, false, true, 0.4F, 1.5F};

#endif
