/* Refills the cell strip from the canvas, with a splat for each layer of each brick. */
#include "view/cell_strip.h"

/* Of the canvas's table; most are empty. */
enum { SLOTS_PER_UNIT = 4 };

/* A disc of this radius covers the corners of a square of unit area. */
static const double RADIUS_PER_SIDE = 0.71;

typedef struct paint_mass {
    ink_vector moment; /* u, v and depth, each weighed by value */
    double weight;
    uint8_t columns[INK_SLICE]; /* the strongest value at any depth */
} paint_mass;

static paint_mass weigh(const ink_brick *brick, int rank) {
    paint_mass mass = {0};
    for (uint32_t depths = brick->depths; depths != 0;) {
        const int depth = ink_take_bit(&depths);
        const uint8_t *slice = ink_brick_slices(brick, depth) + (size_t)rank * INK_SLICE;
        for (int place = 0; place < INK_SLICE; place++) {
            const int u = place % INK_CELL_SIDE;
            const int v = place / INK_CELL_SIDE;
            const ink_vector center = {{u + 0.5, v + 0.5, depth + 0.5}};
            mass.moment = ink_along(mass.moment, center, slice[place]);
            mass.weight += slice[place];
            mass.columns[place] = (uint8_t)ink_max(mass.columns[place], slice[place]);
        }
    }
    return mass;
}

static void add_layer(ink_cell_strip *strip, const ink_brick *brick, int layer) {
    const paint_mass mass = weigh(brick, ink_bit_rank(brick->layers, layer));
    double strongest = 0;
    double sum = 0;
    for (int place = 0; place < INK_SLICE; place++) {
        strongest = ink_max(strongest, mass.columns[place]);
        sum += mass.columns[place];
    }
    /* Below a half, `cover` paint is only the fringe of a neighbour's. */
    const bool covers = strip->sources->blends[layer] == INK_BLEND_COVER;
    if (strongest <= (covers ? INK_FULL / 2.0 : 0)) {
        return;
    }
    const ink_space *space = strip->sources->space;
    const ink_vector center =
        ink_from_facing(ink_scale(mass.moment, 1 / mass.weight), ink_key_facing(brick->key));
    const double radius = sqrt(sum / strongest) * RADIUS_PER_SIDE * space->units_per_voxel;
    ink_cell_strip_refill(strip,
                          ink_from_grid(space, ink_add(ink_cube_corner(brick->key.cube), center)),
                          radius, layer, (float)(strongest / INK_FULL));
}

/* Where the splats of the bricks within the bounds can show, in the host's space. */
static ink_bounds reach_of(const ink_cell_strip *strip, ink_bounds bounds) {
    return ink_bounds_from_grid(strip->sources->space,
                                ink_bounds_grow(bounds, RADIUS_PER_SIDE * INK_CELL_SIDE));
}

static void add_brick(ink_cell_strip *strip, const ink_brick *brick) {
    const ink_bounds reach = reach_of(strip, ink_cube_bounds(brick->key.cube));
    for (uint32_t layers = ink_cell_strip_is_refilling(strip, &reach) ? brick->layers : 0;
         layers != 0;) {
        add_layer(strip, brick, ink_take_bit(&layers));
    }
}

/* Edits may move bricks between steps, so that a few are missed or met twice. */
static void refill_some(ink_cell_strip *strip) {
    const ink_table *bricks = &strip->sources->canvas->bricks;
    const size_t end = strip->refill_cursor + SLOTS_PER_UNIT;
    for (; strip->refill_cursor < end && strip->refill_cursor < bricks->capacity;
         strip->refill_cursor++) {
        const ink_brick *brick = (const ink_brick *)ink_table_slot(bricks, strip->refill_cursor);
        if (brick->key.kind != 0 && !ink_key_is_berthed(brick->key)) {
            add_brick(strip, brick);
        }
    }
    if (strip->refill_cursor >= bricks->capacity) {
        ink_cell_strip_end_refill(strip);
    }
}

void ink_cell_strip_repaint(ink_cell_strip *strip, const ink_bounds *bounds) {
    const ink_bounds box = {ink_vector_from(strip->desc.box.min),
                            ink_vector_from(strip->desc.box.max)};
    /* A hit's sphere passes through walls, and may reach a diameter from the paint that it left. */
    const ink_bounds reach = ink_bounds_grow(reach_of(strip, *bounds), 2 * strip->widest);
    if (ink_bounds_overlap(&reach, &box)) {
        strip->wanted = ink_bounds_join(strip->wanted, reach);
    }
}

void ink_cell_strip_update(ink_cell_strip *strip, uint32_t *budget) {
    for (; *budget > 0 && (strip->refilling || !ink_bounds_is_empty(&strip->wanted)); --*budget) {
        if (strip->refilling) {
            refill_some(strip);
        } else {
            ink_cell_strip_begin_refill(strip, &strip->wanted);
            strip->wanted = ink_bounds_empty();
            strip->refill_cursor = 0;
        }
    }
}

size_t ink_cell_strip_pending(const ink_cell_strip *strip) {
    const size_t whole = strip->sources->canvas->bricks.capacity / SLOTS_PER_UNIT + 1;
    const size_t done = strip->refill_cursor / SLOTS_PER_UNIT;
    const size_t left = done < whole ? whole - done : 1;
    return (strip->refilling ? left : 0) + (ink_bounds_is_empty(&strip->wanted) ? 0 : whole);
}
