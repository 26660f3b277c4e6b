/* A coat is how paint looks at one point: one layer's look, or a mixture. */
#ifndef INK_VIEW_BAKE_COAT_H
#define INK_VIEW_BAKE_COAT_H

#include "view/bake/shade.h"

/* Colours are linear. */
typedef struct ink_coat {
    float color[3];
    float emission[3];
    float roughness;
    float metalness;
    float opacity;
} ink_coat;

ink_coat ink_coat_of(const ink_shader *shader, int layer, ink_vector position);
ink_coat ink_coat_mix(const ink_coat *first, const ink_coat *second, float share);

/* Writes the colour, the finish and the emission, where the host wants them. */
void ink_coat_write(ink_shader *shader, const ink_coat *coat, size_t texel);

static inline uint8_t ink_unit_byte(float value) {
    return (uint8_t)(ink_clamp(value, 0, 1) * UINT8_MAX + 0.5);
}

#endif
