/* Turns the zone maps on, gathers their uploads into a picture, and turns them off again. */
#include "export/zone_map.h"

#include "common/blob.h"
#include "common/failure.h"
#include "export/glb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_LONG_SIDE = 512, UPLOADS_PER_POLL = 64, RGBA = 4 };

/* Gives a flat level's box some height. In metres. */
static const double headroom = 0.5;

bool zone_map_defaults(const scene *stage, ink_zone_maps_desc *desc) {
    ink_zone_maps_desc_init(desc, sizeof *desc);
    bool found = scene_bounds(stage, &desc->box);
    desc->box.min.y -= headroom;
    desc->box.max.y += headroom;
    return found;
}

void zone_map_fit(ink_zone_maps_desc *desc) {
    double across = desc->box.max.x - desc->box.min.x;
    double down = desc->box.max.z - desc->box.min.z;
    double longest = fmax(across, down);
    desc->width = (uint32_t)fmax(1, round(across / longest * USUAL_LONG_SIDE));
    desc->height = (uint32_t)fmax(1, round(down / longest * USUAL_LONG_SIDE));
}

typedef struct zone_pixel {
    uint8_t channels[INK_ZONE_CHANNELS];
} zone_pixel;

static void copy_upload(const ink_upload *upload, uint32_t width, zone_pixel *pixels) {
    bool fifth = upload->texture == INK_TEXTURE_ZONES_FIFTH;
    size_t texel_bytes = fifth ? 1 : RGBA;
    const uint8_t *source = upload->pixels;
    for (size_t row = 0; row < upload->height; row++) {
        for (size_t column = 0; column < upload->width; column++) {
            zone_pixel *pixel = &pixels[(upload->y + row) * width + upload->x + column];
            memcpy(&pixel->channels[fifth ? RGBA : 0],
                   &source[(row * upload->row_length + column) * texel_bytes], texel_bytes);
        }
    }
}

static void gather(ink_world *world, uint32_t width, zone_pixel *pixels) {
    ink_upload uploads[UPLOADS_PER_POLL];
    uint32_t count = 0;
    while ((count = ink_uploads_poll(world, uploads, UPLOADS_PER_POLL, sizeof *uploads)) > 0) {
        for (uint32_t index = 0; index < count; index++) {
            int32_t texture = uploads[index].texture;
            if (texture == INK_TEXTURE_ZONES || texture == INK_TEXTURE_ZONES_FIFTH) {
                copy_upload(&uploads[index], width, pixels);
            }
        }
    }
    /* The polls also took any uploads that were meant for a renderer. */
    ink_uploads_restart(world);
}

static uint32_t display_color(const ink_world *world, int32_t layer) {
    ink_look look;
    ink_look_init(&look, sizeof look);
    ink_layer_get_look(world, layer, &look, NULL);
    char text[INK_COLOR_TEXT_SIZE];
    ink_config_color_text(&look.color, text);
    return strtoul(text + 1, NULL, 16);
}

/* Packs RGBA pixels into the start of the same buffer. */
static void develop(const ink_world *world, const ink_zone_maps_desc *desc, bool raw,
                    zone_pixel *pixels) {
    uint32_t colors[INK_ZONE_CHANNELS];
    for (int channel = 0; channel < INK_ZONE_CHANNELS; channel++) {
        colors[channel] = display_color(world, desc->layers[channel]);
    }
    for (size_t index = 0; index < (size_t)desc->width * desc->height; index++) {
        zone_pixel pixel = pixels[index];
        int strongest = 0;
        int total = 0;
        for (int channel = 0; channel < INK_ZONE_CHANNELS; channel++) {
            total += pixel.channels[channel];
            strongest = pixel.channels[channel] > pixel.channels[strongest] ? channel : strongest;
        }
        uint32_t color = pixel.channels[strongest] > 0 ? colors[strongest] : 0;
        uint8_t shown[RGBA] = {color >> 16, color >> 8, color,
                               total < UINT8_MAX ? total : UINT8_MAX};
        memcpy((uint8_t *)pixels + RGBA * index, raw ? pixel.channels : shown, RGBA);
    }
}

static ink_status write_picture(scene *stage, const ink_zone_maps_desc *desc, bool raw,
                                const char *path, ink_error *error) {
    zone_pixel *pixels = calloc((size_t)desc->width * desc->height, sizeof *pixels);
    if (pixels == NULL) {
        return app_out_of_memory(error);
    }
    gather(stage->world, desc->width, pixels);
    develop(stage->world, desc, raw, pixels);
    const glb_png png = glb_encode(&(ink_image){(uint8_t *)pixels, desc->width, desc->height});
    const ink_status status = png.bytes != NULL
                                  ? blob_send(path, &(ink_bytes){png.bytes, png.size}, error)
                                  : app_out_of_memory(error);
    free(png.bytes);
    free(pixels);
    return status;
}

ink_status zone_map_save(scene *stage, const ink_zone_maps_desc *desc, bool raw, const char *path,
                         ink_error *error) {
    ink_texture_info in_use = {0};
    ink_texture_get(stage->world, INK_TEXTURE_ZONES, &in_use, sizeof in_use, NULL);
    if (in_use.width > 0) {
        return app_fail(error, INK_ERROR_UNSUPPORTED,
                        "the minimap is using the zone maps: save one from a script instead");
    }
    ink_status status = ink_zone_maps_set(stage->world, desc, error);
    if (status == INK_OK) {
        status = scene_update(stage, 0, NULL, error);
    }
    if (status == INK_OK) {
        status = write_picture(stage, desc, raw, path, error);
    }
    ink_zone_maps_set(stage->world, NULL, NULL);
    return status;
}
