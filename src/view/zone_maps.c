/* Marks the pixels over changed cells, and reads each again on the real surfaces below it. */
#include "view/zone_maps.h"

enum { BLOCK_SIDE = 8, CELLS_PER_UNIT = 32, PIXELS_PER_UNIT = 4 };

/* Voxels that a ray skips, so as not to meet the same surface again. */
static const double STEP_THROUGH = 1.0 / 16;

/* The axis that columns (side 0) or rows (side 1) run along. */
static int side_axis(const ink_zone_maps *maps, int side) {
    return side + (side >= maps->sources->space->up_axis);
}

static uint32_t side_pixels(const ink_zone_maps *maps, int side) {
    return side == 0 ? maps->desc.width : maps->desc.height;
}

static ink_bounds host_box(const ink_zone_maps *maps) {
    return (ink_bounds){ink_vector_from(maps->desc.box.min), ink_vector_from(maps->desc.box.max)};
}

/* Marks the pixels whose centres look down through the cell, or through the edges of its
 * neighbours, where its paint shows too. */
static void mark_cell(ink_zone_maps *maps, ink_key key) {
    const ink_space *space = maps->sources->space;
    const ink_bounds cube = ink_bounds_grow(ink_cube_bounds(key.cube), 1);
    const ink_bounds cell = ink_bounds_from_grid(space, cube);
    const ink_bounds box = host_box(maps);
    if (ink_key_facing(key) == 2 * space->up_axis + 1 || !ink_bounds_overlap(&cell, &box)) {
        return;
    }
    uint32_t first[2];
    uint32_t end[2];
    for (int side = 0; side < 2; side++) {
        const int axis = side_axis(maps, side);
        const double pixels = side_pixels(maps, side);
        const double size = box.max.at[axis] - box.min.at[axis];
        const double low = (cell.min.at[axis] - box.min.at[axis]) / size * pixels;
        const double high = (cell.max.at[axis] - box.min.at[axis]) / size * pixels;
        first[side] = (uint32_t)ink_clamp(low + 0.5, 0, pixels);
        end[side] = (uint32_t)ink_clamp(high + 0.5, 0, pixels);
    }
    for (size_t row = first[1]; row < end[1]; row++) {
        for (size_t column = first[0]; column < end[0]; column++) {
            ink_marks_add(&maps->stale, row * maps->desc.width + column);
        }
    }
}

static void mark_canvas(ink_zone_maps *maps) {
    const ink_table *bricks = &maps->sources->canvas->bricks;
    size_t cursor = 0;
    for (const ink_brick *brick; (brick = ink_table_next(bricks, &cursor));) {
        mark_cell(maps, brick->key);
    }
}

static bool make_mirrors(ink_zone_maps *maps) {
    ink_memory *memory = maps->sources->memory;
    ink_mirror_shape shape = {.format = INK_TEXEL_RGBA8,
                              .width = maps->desc.width,
                              .height = maps->desc.height,
                              .block_width = BLOCK_SIDE,
                              .block_height = BLOCK_SIDE};
    if (!ink_mirror_init(&maps->first_four, memory, shape)) {
        return false;
    }
    shape.format = INK_TEXEL_R8;
    return ink_mirror_init(&maps->fifth, memory, shape) &&
           ink_marks_init(&maps->stale, memory, (size_t)shape.width * shape.height);
}

ink_zone_maps *ink_zone_maps_create(const ink_view_sources *sources, const ink_zone_maps_desc *desc,
                                    ink_underfoot_function ground, const void *ground_context) {
    ink_zone_maps *maps = ink_allocate(sources->memory, sizeof *maps);
    if (!maps) {
        return NULL;
    }
    *maps = (ink_zone_maps){
        .sources = sources, .desc = *desc, .ground = ground, .ground_context = ground_context};
    if (!make_mirrors(maps)) {
        ink_zone_maps_destroy(maps);
        return NULL;
    }
    mark_canvas(maps);
    return maps;
}

void ink_zone_maps_destroy(ink_zone_maps *maps) {
    if (!maps) {
        return;
    }
    ink_memory *memory = maps->sources->memory;
    ink_mirror_free(&maps->first_four, memory);
    ink_mirror_free(&maps->fifth, memory);
    ink_marks_free(&maps->stale, memory);
    ink_release(memory, maps, sizeof *maps);
}

/* Picks the channels out of all layers' paint, and returns the strongest. */
static uint8_t pick_channels(const ink_zone_maps *maps, const float paint[INK_MAX_LAYERS],
                             uint8_t channels[INK_ZONE_CHANNELS]) {
    uint8_t strongest = 0;
    for (int channel = 0; channel < INK_ZONE_CHANNELS; channel++) {
        const int32_t layer = maps->desc.layers[channel];
        channels[channel] = layer == INK_NONE ? 0 : (uint8_t)ink_round(paint[layer] * INK_FULL);
        strongest = channels[channel] > strongest ? channels[channel] : strongest;
    }
    return strongest;
}

static void read_column(const ink_zone_maps *maps, const uint32_t pixel[2],
                        uint8_t shown[INK_ZONE_CHANNELS]) {
    const int up = maps->sources->space->up_axis;
    const double step = STEP_THROUGH * maps->sources->space->units_per_voxel;
    const ink_bounds box = host_box(maps);
    ink_vector point = box.max;
    for (int side = 0; side < 2; side++) {
        const int axis = side_axis(maps, side);
        const double share = (pixel[side] + 0.5) / side_pixels(maps, side);
        point.at[axis] = box.min.at[axis] + share * (box.max.at[axis] - box.min.at[axis]);
    }
    /* A floor that lies exactly in the box's top or bottom is within it. */
    point.at[up] += step;
    const double bottom = box.min.at[up] - step;
    uint8_t strongest = 0;
    while (strongest <= INK_FULL / 2 && point.at[up] > bottom) {
        float paint[INK_MAX_LAYERS] = {0};
        ink_vec3 position = ink_vec3_from(point);
        if (!maps->ground(maps->ground_context, &position, point.at[up] - bottom, paint)) {
            break;
        }
        uint8_t channels[INK_ZONE_CHANNELS];
        const uint8_t strength = pick_channels(maps, paint, channels);
        if (strength > strongest) {
            strongest = strength;
            memcpy(shown, channels, sizeof channels);
        }
        point.at[up] = ink_min(point.at[up], ink_vector_from(position).at[up]) - step;
    }
}

static void refresh_pixel(ink_zone_maps *maps, size_t number) {
    const uint32_t x = (uint32_t)(number % maps->desc.width);
    const uint32_t y = (uint32_t)(number / maps->desc.width);
    uint8_t shown[INK_ZONE_CHANNELS] = {0};
    read_column(maps, (uint32_t[]){x, y}, shown);
    const size_t block = ink_mirror_block_at(&maps->fifth, x, y);
    ink_mirror_write(&maps->first_four, block, ink_mirror_texel(&maps->first_four, 0, x, y), shown,
                     INK_ZONE_CHANNELS - 1);
    ink_mirror_write(&maps->fifth, block, ink_mirror_texel(&maps->fifth, 0, x, y),
                     &shown[INK_ZONE_CHANNELS - 1], 1);
}

void ink_zone_maps_update(ink_zone_maps *maps, uint32_t *budget) {
    ink_changes *changes = maps->sources->changes;
    for (; *budget > 0 && ink_changes_count(changes, INK_FOR_ZONE_MAPS) > 0; --*budget) {
        const size_t waiting = ink_changes_count(changes, INK_FOR_ZONE_MAPS);
        const size_t count = waiting < CELLS_PER_UNIT ? waiting : CELLS_PER_UNIT;
        for (size_t index = 0; index < count; index++) {
            mark_cell(maps, ink_changes_peek(changes, INK_FOR_ZONE_MAPS, index));
        }
        ink_changes_drop(changes, INK_FOR_ZONE_MAPS, count);
    }
    for (; *budget > 0 && maps->stale.count > 0; --*budget) {
        for (int pixel = 0; pixel < PIXELS_PER_UNIT && maps->stale.count > 0; pixel++) {
            const size_t number = ink_marks_take_from(&maps->stale, maps->cursor);
            maps->cursor = maps->stale.count > 0 ? number + 1 : 0;
            refresh_pixel(maps, number);
        }
    }
}

size_t ink_zone_maps_pending(const ink_zone_maps *maps) {
    const size_t cells = ink_changes_count(maps->sources->changes, INK_FOR_ZONE_MAPS);
    return (cells + CELLS_PER_UNIT - 1) / CELLS_PER_UNIT +
           (maps->stale.count + PIXELS_PER_UNIT - 1) / PIXELS_PER_UNIT;
}
