/* Divides cells into regions, and follows which of them edits touch. */
#include "state/regions.h"

#include "base/hash.h"
#include "instance/store.h"
#include "paint/bins.h"

static int32_t side_of(uint32_t kind) {
    return kind == INK_REGION_CANVAS + 1 ? INK_BERTH_CELLS : INK_REGION_CELLS;
}

ink_key ink_region_of(ink_key cell) {
    if (ink_key_facing(cell) == INK_TILE_FACING) {
        return INK_COMMON_REGION;
    }
    ink_key region = {.kind =
                          (ink_key_is_berthed(cell) ? INK_REGION_CANVAS : INK_REGION_SPACE) + 1};
    const int32_t side = side_of(region.kind);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t within = (int32_t)((uint32_t)cell.cube[axis] & (uint32_t)(side - 1));
        region.cube[axis] = (cell.cube[axis] - within) / side;
    }
    return region;
}

bool ink_region_is_valid(ink_key region) {
    const int32_t count = INK_FIRST_BERTH_CELL / side_of(region.kind);
    const bool canvas = region.kind == INK_REGION_CANVAS + 1;
    bool valid = canvas || region.kind == INK_REGION_SPACE + 1;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t first = !canvas ? -count : axis == 0 ? count : 0;
        valid =
            valid && region.cube[axis] >= first && region.cube[axis] < (canvas ? first : 0) + count;
    }
    return valid || ink_key_equal(&region, &INK_COMMON_REGION);
}

static const ink_cubes NO_CUBES = {{INT32_MAX, INT32_MAX, INT32_MAX},
                                   {INT32_MIN, INT32_MIN, INT32_MIN}};

ink_cubes ink_region_cubes(ink_key region) {
    ink_cubes cubes = NO_CUBES;
    for (int axis = 0; axis < 3 && region.kind != INK_REGION_COMMON + 1; axis++) {
        cubes.min[axis] = region.cube[axis] * side_of(region.kind);
        cubes.max[axis] = cubes.min[axis] + side_of(region.kind) - 1;
    }
    return cubes;
}

bool ink_key_precedes(const void *first, const void *second) {
    const ink_key *one = first;
    const ink_key *other = second;
    for (int axis = 2; axis >= 0 && one->kind == other->kind; axis--) {
        if (one->cube[axis] != other->cube[axis]) {
            return one->cube[axis] < other->cube[axis];
        }
    }
    return one->kind < other->kind;
}

const ink_body *ink_region_body(const ink_surfaces *surfaces, ink_key region) {
    return region.kind == INK_REGION_CANVAS + 1
               ? ink_surfaces_berthed(surfaces, ink_cube_corner(ink_region_cubes(region).min))
               : NULL;
}

ink_key ink_region_of_body(const ink_body *body) {
    return ink_region_of(ink_key_at(body->berth->center, 0));
}

bool ink_region_is_vacant(const ink_surfaces *surfaces, ink_key region) {
    return region.kind == INK_REGION_CANVAS + 1 && !ink_region_body(surfaces, region);
}

ink_bounds ink_region_bounds(const ink_surfaces *surfaces, ink_key region) {
    const ink_cubes cubes = ink_region_cubes(region);
    const ink_body *body = ink_region_body(surfaces, region);
    return region.kind == INK_REGION_SPACE + 1 ? ink_cubes_bounds(&cubes)
           : body                              ? body->berth->bounds
                                               : ink_bounds_empty();
}

typedef struct signing {
    ink_bounds bounds;
    uint64_t sum;
} signing;

/* The index may offer a few more, depending on the order of loading. */
static bool sign(void *context, const ink_body *body) {
    signing *work = context;
    work->sum +=
        ink_bounds_overlap(&body->geometry.bounds, &work->bounds) ? ink_mix(0, body->key) : 0;
    return true;
}

/* How fine an own canvas is in its rest space, to about a hundredth, since a host may work a scale
 * out from a matrix. */
static uint64_t fineness_of(const ink_body *body) {
    enum { DROPPED_BITS = 17 };
    const float fineness = (float)(ink_body_detail(body) * body->berth->form->scale);
    uint32_t bits = 0;
    memcpy(&bits, &fineness, sizeof bits);
    return (bits + (1U << (DROPPED_BITS - 1))) >> DROPPED_BITS;
}

static uint64_t sign_canvas(const ink_body *body) {
    uint64_t hash = ink_mix(ink_mix(body->key, (uint64_t)ink_body_detail(body)), fineness_of(body));
    for (int axis = 0; axis < 3; axis++) {
        hash = ink_mix(hash, (uint32_t)body->berth->form->grid.anchor[axis]);
    }
    return hash;
}

uint64_t ink_region_signature(const ink_surfaces *surfaces, ink_key region) {
    const ink_body *body = ink_region_body(surfaces, region);
    if (region.kind != INK_REGION_SPACE + 1) {
        return body ? sign_canvas(body) : 0;
    }
    /* A sweep asks which faces read the cells beside its own. */
    const double reach = INK_CELL_SIDE + ink_bin_reach(surfaces->space);
    signing work = {ink_bounds_grow(ink_region_bounds(surfaces, region), reach), 0};
    (void)ink_surfaces_visit(surfaces, &work.bounds, sign, &work);
    return work.sum;
}

void ink_ledger_init(ink_ledger *ledger, ink_memory *memory) {
    *ledger = (ink_ledger){
        .memory = memory, .regions = INK_TABLE(ink_region_entry), .listed = INK_TABLE(ink_key)};
}

void ink_ledger_free(ink_ledger *ledger) {
    ink_table_free(&ledger->regions, ledger->memory);
    ink_table_free(&ledger->listed, ledger->memory);
    INK_FREE(ledger->memory, &ledger->touched);
}

static void enclose(ink_cubes *cubes, const int32_t min[3], const int32_t max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        cubes->min[axis] = min[axis] < cubes->min[axis] ? min[axis] : cubes->min[axis];
        cubes->max[axis] = max[axis] > cubes->max[axis] ? max[axis] : cubes->max[axis];
    }
}

static ink_region_entry *touch(ink_ledger *ledger, ink_key region) {
    enum { LOOKED_BACK = 32 };
    const size_t count = ledger->touched.count;
    for (size_t back = 1; back <= count && back <= LOOKED_BACK; back++) {
        if (ink_key_equal(&ledger->touched.items[count - back].key, &region)) {
            return &ledger->touched.items[count - back];
        }
    }
    if (!INK_RESERVE(ledger->memory, &ledger->touched, 1) ||
        !ink_table_reserve(&ledger->regions, ledger->memory, count + 1)) {
        return NULL;
    }
    ledger->touched.items[count] = (ink_region_entry){.key = region, .cubes = NO_CUBES};
    return &ledger->touched.items[ledger->touched.count++];
}

bool ink_ledger_note(ink_ledger *ledger, ink_key cell, bool harvest) {
    ink_region_entry *entry = ledger->kept ? touch(ledger, ink_region_of(cell)) : NULL;
    if (entry && harvest) {
        entry->harvested = true;
    } else if (entry) {
        enclose(&entry->cubes, cell.cube, cell.cube);
    }
    return entry || !ledger->kept;
}

bool ink_ledger_note_common(ink_ledger *ledger) {
    return !ledger->kept || touch(ledger, INK_COMMON_REGION);
}

void ink_ledger_commit(ink_ledger *ledger) {
    for (size_t index = 0; index < ledger->touched.count; index++) {
        ink_region_entry *touched = &ledger->touched.items[index];
        touched->fresh = !ink_table_find(&ledger->regions, touched->key);
        ink_region_entry *entry = ink_table_insert(&ledger->regions, touched->key);
        entry->cubes = touched->fresh ? NO_CUBES : entry->cubes;
        enclose(&entry->cubes, touched->cubes.min, touched->cubes.max);
        entry->harvested = entry->harvested || touched->harvested;
        entry->hashed = false;
    }
}

void ink_ledger_mind_vacant(ink_ledger *ledger, const ink_surfaces *surfaces) {
    for (size_t index = 0; index < ledger->touched.count; index++) {
        ledger->may_be_spent |= ink_region_is_vacant(surfaces, ledger->touched.items[index].key);
    }
}

void ink_ledger_forget_hashes(ink_ledger *ledger) {
    ledger->may_be_spent = true;
    size_t cursor = 0;
    for (ink_region_entry *entry; (entry = ink_table_next(&ledger->regions, &cursor));) {
        entry->hashed = false;
    }
}
