/* Works out what texels show, by the rules of ink_paint.glsl, and writes them. */
#ifndef INK_VIEW_BAKE_SHADE_H
#define INK_VIEW_BAKE_SHADE_H

#include "inkfield/bake.h"
#include "paint/kernel/kernels.h"
#include "paint/layers.h"
#include "surface/berth.h"

/* How a triangle's texels lie in grid space. */
typedef struct ink_texel_frame {
    ink_vector normal;
    ink_vector steps[2]; /* to the next column and row */
    double size;         /* the longer of those */
    int facing;
} ink_texel_frame;

/* The last colour that was turned into sRGB: most texels repeat their neighbour's. */
typedef struct ink_color_memo {
    float linear[3];
    uint8_t encoded[3];
} ink_color_memo;

typedef struct ink_shader {
    const ink_bake_desc *desc;
    const ink_space *space;
    const ink_canvas *canvas;
    const ink_kernels *kernels;
    const ink_layers *layers;
    const ink_berth *berth; /* or NULL */
    uint32_t layer_mask;
    float emission_scale;

    /* The rest starts as zero. */
    uint32_t layers_seen;
    ink_color_memo color_memo, emission_memo;
    ink_texel_frame frame; /* of the texels that wait */
    uint32_t waiting;
    size_t texels[INK_QUERIES_AT_ONCE];
    ink_vector positions[INK_QUERIES_AT_ONCE];
} ink_shader;

/* Texels are read in batches: flush before `frame` changes, and at the end. */
void ink_shader_add(ink_shader *shader, size_t texel, ink_vector position);
void ink_shader_flush(ink_shader *shader);

#endif
