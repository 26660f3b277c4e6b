/* Lays looks out as ink_paint.glsl reads them. */
#include "view/looks.h"

enum { TEXELS_PER_LOOK = 3 };

bool ink_looks_init(ink_mirror *mirror, ink_memory *memory) {
    const ink_mirror_shape shape = {.format = INK_TEXEL_RGBA32_FLOAT,
                                    .width = TEXELS_PER_LOOK,
                                    .height = INK_MAX_LAYERS,
                                    .block_width = TEXELS_PER_LOOK,
                                    .block_height = 1};
    return ink_mirror_init(mirror, memory, shape);
}

void ink_looks_refresh(ink_mirror *mirror, const ink_view_sources *sources) {
    const double cell_meters = sources->space->voxel_size * INK_CELL_SIDE;
    for (size_t layer = 0; layer < (size_t)*sources->layer_count; layer++) {
        const ink_look *look = &sources->looks[layer];
        const float row[TEXELS_PER_LOOK][4] = {
            {look->color.r, look->color.g, look->color.b, look->opacity},
            {look->roughness, look->metalness, look->emission, look->rim},
            {(float)look->texture, (float)(cell_meters / look->texture_size), 0, 0}};
        ink_mirror_write(mirror, layer, ink_mirror_block(mirror, layer), row, sizeof row);
    }
}
