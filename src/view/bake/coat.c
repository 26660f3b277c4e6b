/* Reads looks with their textures, and encodes them as bytes. */
#include "view/bake/coat.h"

enum { RGB = 3, RGBA = 4 };

static float mix(float first, float second, float share) {
    return first + (second - first) * share;
}

static float decode_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float encode_srgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

/* Adds a share of the image's bilinear value at `u`, `v`, which are in repeats. */
static void add_image(const ink_bake_image *image, double u, double v, float share,
                      float sum[RGBA]) {
    const double x = (u - floor(u) + 1) * image->width - 0.5;
    const double y = (v - floor(v) + 1) * image->height - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t column = ink_floor(x) + (corner & 1);
        const int64_t row = ink_floor(y) + (corner >> 1);
        const double nearness = (1 - fabs(x - (double)column)) * (1 - fabs(y - (double)row));
        const uint8_t *pixel =
            image->pixels + RGBA * (row % image->height * image->width + column % image->width);
        for (int channel = 0; channel < RGBA; channel++) {
            sum[channel] += share * (float)nearness * (float)pixel[channel] / UINT8_MAX;
        }
    }
}

static void apply_texture(const ink_shader *shader, const ink_look *look, ink_vector position,
                          ink_coat *coat) {
    static const int planes[3][2] = {{2, 1}, {0, 2}, {0, 1}};
    const double voxel_size =
        shader->space->voxel_size / (shader->berth ? shader->berth->form->detail : 1);
    const ink_vector at = ink_scale(position, voxel_size / look->texture_size);
    ink_vector shares = shader->frame.normal;
    for (int axis = 0; axis < 3; axis++) {
        shares.at[axis] *= shares.at[axis];
    }
    const double total = ink_dot(shares, shares);
    float sum[RGBA] = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float share = (float)(shares.at[axis] * shares.at[axis] / total);
        if (share > 0) {
            add_image(&shader->desc->textures[look->texture], at.at[planes[axis][0]],
                      at.at[planes[axis][1]], share, sum);
        }
    }
    for (int channel = 0; channel < RGB; channel++) {
        coat->color[channel] *= decode_srgb(sum[channel]);
    }
    coat->opacity *= sum[RGB];
}

ink_coat ink_coat_of(const ink_shader *shader, int layer, ink_vector position) {
    const ink_look *look = &shader->layers->looks[layer];
    ink_coat coat = {.color = {look->color.r, look->color.g, look->color.b},
                     .roughness = look->roughness,
                     .metalness = look->metalness,
                     .opacity = look->opacity};
    if (look->texture >= 0 && (uint32_t)look->texture < shader->desc->texture_count) {
        apply_texture(shader, look, position, &coat);
    }
    for (int channel = 0; channel < RGB; channel++) {
        coat.emission[channel] = coat.color[channel] * look->emission / shader->emission_scale;
    }
    return coat;
}

ink_coat ink_coat_mix(const ink_coat *first, const ink_coat *second, float share) {
    ink_coat coat = {.roughness = mix(first->roughness, second->roughness, share),
                     .metalness = mix(first->metalness, second->metalness, share),
                     .opacity = mix(first->opacity, second->opacity, share)};
    for (int channel = 0; channel < RGB; channel++) {
        coat.color[channel] = mix(first->color[channel], second->color[channel], share);
        coat.emission[channel] = mix(first->emission[channel], second->emission[channel], share);
    }
    return coat;
}

static void write_color(ink_color_memo *memo, const float linear[RGB], float alpha,
                        uint8_t *pixel) {
    for (int channel = 0; channel < RGB; channel++) {
        if (linear[channel] != memo->linear[channel]) {
            memo->linear[channel] = linear[channel];
            memo->encoded[channel] = ink_unit_byte(encode_srgb(linear[channel]));
        }
        pixel[channel] = memo->encoded[channel];
    }
    pixel[RGB] = ink_unit_byte(alpha);
}

void ink_coat_write(ink_shader *shader, const ink_coat *coat, size_t texel) {
    const ink_bake_desc *desc = shader->desc;
    if (desc->color) {
        write_color(&shader->color_memo, coat->color, coat->opacity, desc->color + RGBA * texel);
    }
    if (desc->finish) {
        const uint8_t finish[RGBA] = {UINT8_MAX, ink_unit_byte(coat->roughness),
                                      ink_unit_byte(coat->metalness), UINT8_MAX};
        memcpy(desc->finish + RGBA * texel, finish, sizeof finish);
    }
    if (desc->emission) {
        write_color(&shader->emission_memo, coat->emission, 1, desc->emission + RGBA * texel);
    }
}
