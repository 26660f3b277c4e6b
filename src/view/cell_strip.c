/* Writes splats into the cell strip with closest-N eviction, and reads it as its shader does. */
#include "view/cell_strip.h"

enum { TEXELS_PER_SLOT = 2, MOST_TEXELS_PER_ROW = 2048 };

static size_t cell_count(const ink_cell_strip *strip) {
    return (size_t)strip->desc.resolution * strip->desc.resolution * strip->desc.resolution;
}

static size_t slot_count(const ink_cell_strip *strip) {
    return cell_count(strip) * strip->desc.slots;
}

static size_t cell_at(const ink_cell_strip *strip, const int32_t place[3]) {
    const size_t side = strip->desc.resolution;
    return (size_t)place[0] + side * ((size_t)place[1] + side * (size_t)place[2]);
}

static ink_strip_slot *slots_of(const ink_cell_strip *strip, size_t cell) {
    return (ink_strip_slot *)(void *)strip->mirror.pages[0] + cell * strip->desc.slots;
}

static bool make_storage(ink_cell_strip *strip) {
    const uint32_t cell_texels = strip->desc.slots * TEXELS_PER_SLOT;
    const uint32_t cells_per_row = MOST_TEXELS_PER_ROW / cell_texels;
    const ink_mirror_shape shape = {
        .format = INK_TEXEL_RGBA32_FLOAT,
        .width = cells_per_row * cell_texels,
        .height = (uint32_t)((cell_count(strip) + cells_per_row - 1) / cells_per_row),
        .block_width = cell_texels,
        .block_height = 1};
    strip->layers = ink_allocate_zeroed(strip->sources->memory, slot_count(strip), 1);
    strip->stale = ink_allocate_zeroed(strip->sources->memory, cell_count(strip), 1);
    return strip->layers && strip->stale &&
           ink_mirror_init(&strip->mirror, strip->sources->memory, shape);
}

ink_cell_strip *ink_cell_strip_create(const ink_view_sources *sources,
                                      const ink_cell_strip_desc *desc) {
    ink_cell_strip *strip = ink_allocate(sources->memory, sizeof *strip);
    if (!strip) {
        return NULL;
    }
    *strip = (ink_cell_strip){.sources = sources,
                              .desc = *desc,
                              .wanted = sources->canvas->bricks.count > 0 ? ink_bounds_all()
                                                                          : ink_bounds_empty()};
    const ink_vector size =
        ink_subtract(ink_vector_from(desc->box.max), ink_vector_from(desc->box.min));
    for (int axis = 0; axis < 3; axis++) {
        strip->cells_per_unit[axis] = (float)(desc->resolution / size.at[axis]);
    }
    if (!make_storage(strip)) {
        ink_cell_strip_destroy(strip);
        return NULL;
    }
    ink_cell_strip_recolor(strip);
    return strip;
}

void ink_cell_strip_destroy(ink_cell_strip *strip) {
    if (!strip) {
        return;
    }
    ink_memory *memory = strip->sources->memory;
    ink_mirror_free(&strip->mirror, memory);
    ink_release(memory, strip->layers, slot_count(strip));
    ink_release(memory, strip->stale, cell_count(strip));
    ink_release(memory, strip, sizeof *strip);
}

static float distance_squared(const float a[3], const float b[3]) {
    const float away[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return away[0] * away[0] + away[1] * away[1] + away[2] * away[2];
}

/* The first empty slot, or else the oldest of the furthest from the centre; or INK_NONE if the
 * newcomer is further still. A tie lets it in, so that a repeated shot shows. */
static int slot_to_give_up(const ink_strip_slot *slots, int count, const float center[3],
                           const ink_strip_slot *newcomer) {
    int worst = INK_NONE;
    float furthest = distance_squared(newcomer->position, center);
    for (int slot = 0; slot < count; slot++) {
        if (slots[slot].radius == 0) {
            return slot;
        }
        const float distance = distance_squared(slots[slot].position, center);
        if (distance >= furthest) {
            furthest = distance;
            worst = slot;
        }
    }
    return worst;
}

static void offer(ink_cell_strip *strip, const int32_t place[3], const ink_strip_slot *newcomer,
                  uint8_t layer) {
    const size_t cell = cell_at(strip, place);
    float center[3];
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = ((float)place[axis] + 0.5F) / strip->cells_per_unit[axis];
    }
    ink_strip_slot *slots = slots_of(strip, cell);
    const int last = (int)strip->desc.slots - 1;
    const bool replaces_stale =
        strip->refilling && strip->stale[cell] > 0 && slots[last].radius != 0;
    const int given_up = replaces_stale ? last : slot_to_give_up(slots, last + 1, center, newcomer);
    if (replaces_stale) {
        strip->stale[cell]--;
    }
    if (given_up == INK_NONE) {
        return;
    }
    uint8_t *layers = strip->layers + cell * strip->desc.slots;
    memmove(slots + 1, slots, (size_t)given_up * sizeof *slots);
    memmove(layers + 1, layers, (size_t)given_up);
    slots[0] = *newcomer;
    layers[0] = layer;
    ink_marks_add(&strip->mirror.changed, cell);
}

/* False if the bounds, which are from the box's min, miss the box. */
static bool cells_touching(const ink_cell_strip *strip, ink_bounds bounds, ink_cubes *cells) {
    const double side = strip->desc.resolution;
    for (int axis = 0; axis < 3; axis++) {
        const double low = bounds.min.at[axis] * strip->cells_per_unit[axis];
        const double high = bounds.max.at[axis] * strip->cells_per_unit[axis];
        if (high < 0 || low > side) {
            return false;
        }
        cells->min[axis] = (int32_t)ink_clamp(low, 0, side - 1);
        cells->max[axis] = (int32_t)ink_clamp(high, 0, side - 1);
    }
    return true;
}

static ink_bounds from_corner(const ink_cell_strip *strip, const ink_bounds *bounds) {
    return ink_bounds_shift(*bounds, ink_scale(ink_vector_from(strip->desc.box.min), -1));
}

/* False if that leaves none. */
static bool narrow(ink_cubes *cells, const ink_cubes *limits) {
    bool any = true;
    for (int axis = 0; axis < 3; axis++) {
        cells->min[axis] = (int32_t)ink_max(cells->min[axis], limits->min[axis]);
        cells->max[axis] = (int32_t)ink_min(cells->max[axis], limits->max[axis]);
        any = any && cells->min[axis] <= cells->max[axis];
    }
    return any;
}

/* `limits` may be NULL. */
static void add_within(ink_cell_strip *strip, const ink_cubes *limits, ink_vec3 position,
                       double radius, int32_t layer, float intensity) {
    const ink_vector center =
        ink_subtract(ink_vector_from(position), ink_vector_from(strip->desc.box.min));
    ink_strip_slot slot = {.radius = (float)radius};
    ink_cubes cells;
    if (slot.radius == 0 ||
        !cells_touching(strip, ink_bounds_grow(ink_bounds_at(center), radius), &cells) ||
        (limits && !narrow(&cells, limits))) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        slot.position[axis] = (float)center.at[axis];
    }
    if (layer != INK_NONE) {
        slot.color = strip->colors[layer];
        slot.intensity = intensity;
    }
    int32_t place[3] = {cells.min[0], cells.min[1], cells.min[2]};
    do {
        offer(strip, place, &slot, layer == INK_NONE ? INK_STRIP_ERASED : (uint8_t)layer);
    } while (ink_cubes_next(&cells, place));
}

void ink_cell_strip_add(ink_cell_strip *strip, ink_vec3 position, double radius, int32_t layer,
                        float intensity) {
    strip->widest = ink_max(strip->widest, radius);
    add_within(strip, NULL, position, radius, layer, intensity);
}

static size_t slots_in_use(const ink_cell_strip *strip, size_t cell) {
    size_t count = 0;
    while (count < strip->desc.slots && slots_of(strip, cell)[count].radius != 0) {
        count++;
    }
    return count;
}

void ink_cell_strip_begin_refill(ink_cell_strip *strip, const ink_bounds *bounds) {
    ink_cubes *cells = &strip->refilled;
    strip->refilling = cells_touching(strip, from_corner(strip, bounds), cells);
    int32_t place[3] = {cells->min[0], cells->min[1], cells->min[2]};
    size_t count = 0;
    for (bool more = strip->refilling; more; more = ink_cubes_next(cells, place)) {
        const size_t cell = cell_at(strip, place);
        strip->stale[cell] = (uint8_t)slots_in_use(strip, cell);
        count++;
    }
    strip->widest = count < cell_count(strip) ? strip->widest : 0;
}

bool ink_cell_strip_is_refilling(const ink_cell_strip *strip, const ink_bounds *bounds) {
    ink_cubes cells;
    return cells_touching(strip, from_corner(strip, bounds), &cells) &&
           narrow(&cells, &strip->refilled);
}

void ink_cell_strip_refill(ink_cell_strip *strip, ink_vec3 position, double radius, int32_t layer,
                           float intensity) {
    add_within(strip, &strip->refilled, position, radius, layer, intensity);
}

void ink_cell_strip_end_refill(ink_cell_strip *strip) {
    const ink_cubes *cells = &strip->refilled;
    int32_t place[3] = {cells->min[0], cells->min[1], cells->min[2]};
    do {
        const size_t cell = cell_at(strip, place);
        const size_t stale = strip->stale[cell];
        if (stale > 0) {
            memset(slots_of(strip, cell) + slots_in_use(strip, cell) - stale, 0,
                   stale * sizeof(ink_strip_slot));
            strip->stale[cell] = 0;
            ink_marks_add(&strip->mirror.changed, cell);
        }
    } while (ink_cubes_next(cells, place));
    strip->refilling = false;
}

static void recolor_layer(ink_cell_strip *strip, int32_t layer) {
    for (size_t cell = 0; cell < cell_count(strip); cell++) {
        ink_strip_slot *slots = slots_of(strip, cell);
        for (size_t slot = 0; slot < strip->desc.slots && slots[slot].radius != 0; slot++) {
            if (strip->layers[cell * strip->desc.slots + slot] == layer) {
                slots[slot].color = strip->colors[layer];
                ink_marks_add(&strip->mirror.changed, cell);
            }
        }
    }
}

void ink_cell_strip_recolor(ink_cell_strip *strip) {
    for (int32_t layer = 0; layer < *strip->sources->layer_count; layer++) {
        const ink_color color = strip->sources->looks[layer].color;
        const ink_color held = strip->colors[layer];
        if (color.r != held.r || color.g != held.g || color.b != held.b) {
            strip->colors[layer] = color;
            recolor_layer(strip, layer);
        }
    }
}

/* The slot that shows at a position from the box's min, or NULL. */
static const ink_strip_slot *slot_at(const ink_cell_strip *strip, ink_vector position) {
    const int32_t side = (int32_t)strip->desc.resolution;
    float point[3];
    size_t cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const double place = position.at[axis] * strip->cells_per_unit[axis];
        if (!(place >= 0 && place <= side)) {
            return NULL;
        }
        point[axis] = (float)position.at[axis];
        cell = cell * (size_t)side + (size_t)((int32_t)place - (place == side));
    }
    const ink_strip_slot *slot = slots_of(strip, cell);
    for (const ink_strip_slot *end = slot + strip->desc.slots; slot < end && slot->radius != 0;
         slot++) {
        if (distance_squared(point, slot->position) <= slot->radius * slot->radius) {
            return slot;
        }
    }
    return NULL;
}

uint32_t ink_cell_strip_read(const ink_cell_strip *strip, const ink_point *points, uint32_t count,
                             size_t stride, float *values, int32_t *layers) {
    const ink_vector corner = ink_vector_from(strip->desc.box.min);
    for (uint32_t index = 0; index < count; index++) {
        ink_vec3 position;
        memcpy(&position, (const uint8_t *)points + index * stride, sizeof position);
        const ink_strip_slot *slot =
            slot_at(strip, ink_subtract(ink_vector_from(position), corner));
        if (!slot && !(isfinite(position.x) && isfinite(position.y) && isfinite(position.z))) {
            return index;
        }
        if (values) {
            values[index] = slot ? slot->intensity : 0;
        }
        if (layers) {
            const int layer = slot ? strip->layers[slot - slots_of(strip, 0)] : INK_STRIP_ERASED;
            layers[index] = layer != INK_STRIP_ERASED ? layer : INK_NONE;
        }
    }
    return count;
}
