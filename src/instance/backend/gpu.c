/* Keeps the builds that are still right, and gathers what they lack into a new one. */
#include "instance/backend/gpu.h"

typedef struct cell_builds {
    ink_key key;
    uint32_t newest;
} cell_builds;

void ink_gpu_init(ink_gpu *gpu, ink_memory *memory) {
    *gpu = (ink_gpu){.memory = memory, .cells = INK_TABLE(cell_builds)};
}

static void release_instances(ink_gpu *gpu, ink_build *build) {
    ink_release(gpu->memory, build->instances, build->count * sizeof(ink_instance));
    build->instances = NULL;
}

void ink_gpu_free(ink_gpu *gpu) {
    for (size_t slot = 0; slot < gpu->slots.count; slot++) {
        release_instances(gpu, &gpu->slots.items[slot]);
    }
    INK_FREE(gpu->memory, &gpu->slots);
    ink_table_free(&gpu->cells, gpu->memory);
}

static ink_build *build_at(const ink_gpu *gpu, uint32_t link) {
    return &gpu->slots.items[link - 1];
}

static void relink(ink_gpu *gpu, uint32_t *from, uint32_t *to) {
    const uint32_t link = *from;
    *from = build_at(gpu, link)->next;
    build_at(gpu, link)->next = *to;
    *to = link;
}

/* One that the host has not heard of needs no clean-up. */
static void drop(ink_gpu *gpu, uint32_t *link) {
    ink_build *build = build_at(gpu, *link);
    release_instances(gpu, build);
    relink(gpu, link, build->sent ? &gpu->first_cleanup : &gpu->first_free);
}

static void announce(ink_gpu *gpu, uint32_t link) {
    ink_build *build = build_at(gpu, link);
    build->sent = false;
    if (!build->waiting) {
        build->waiting = true;
        build->next_waiting = gpu->first_waiting;
        gpu->first_waiting = link;
    }
}

static bool is_intact(const ink_build *build, const ink_plot *plot) {
    for (size_t index = 0; index < build->count; index++) {
        const ink_instance *held = &build->instances[index];
        const ink_instance *now = ink_instances_find(plot->instances, plot->count, held->id);
        if (!now || ink_instances_compare(held, now) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_built(const ink_gpu *gpu, const cell_builds *cell, const ink_instance *instance) {
    for (uint32_t link = cell->newest; link; link = build_at(gpu, link)->next) {
        const ink_build *build = build_at(gpu, link);
        if (build->variety == instance->variety &&
            ink_instances_find(build->instances, build->count, instance->id)) {
            return true;
        }
    }
    return false;
}

/* Drops the oldest of a variety's builds until so many are left, and counts what those hold. */
static uint32_t keep_newest(ink_gpu *gpu, cell_builds *cell, int32_t variety, uint32_t most) {
    uint32_t held = 0;
    for (uint32_t *link = &cell->newest; *link;) {
        ink_build *build = build_at(gpu, *link);
        if (build->variety == variety && most == 0) {
            drop(gpu, link);
            continue;
        }
        most -= build->variety == variety;
        held += build->variety == variety ? build->count : 0;
        link = &build->next;
    }
    return held;
}

static bool build_the_rest(ink_gpu *gpu, cell_builds *cell, const ink_plot *plot, int32_t variety,
                           uint32_t most) {
    uint32_t count = 0;
    for (size_t index = 0; index < plot->count; index++) {
        count += plot->instances[index].variety == variety;
    }
    count -= keep_newest(gpu, cell, variety, most - 1);
    ink_instance *instances = gpu->first_free || INK_RESERVE(gpu->memory, &gpu->slots, 1)
                                  ? ink_allocate(gpu->memory, count * sizeof *instances)
                                  : NULL;
    if (!instances) {
        return false;
    }
    for (size_t index = 0, copied = 0; copied < count; index++) {
        const ink_instance *one = &plot->instances[index];
        if (one->variety == variety && !is_built(gpu, cell, one)) {
            instances[copied++] = *one;
        }
    }
    if (!gpu->first_free) {
        gpu->slots.items[gpu->slots.count++] = (ink_build){0};
        gpu->first_free = (uint32_t)gpu->slots.count;
    }
    relink(gpu, &gpu->first_free, &cell->newest);
    ink_build *build = build_at(gpu, cell->newest);
    build->cell = plot->key;
    build->instances = instances;
    build->count = count;
    build->variety = variety;
    build->generation++;
    announce(gpu, cell->newest);
    return true;
}

bool ink_gpu_follow(ink_gpu *gpu, const ink_plot *plot, const ink_variety_state *varieties,
                    uint32_t most) {
    cell_builds *cell = ink_table_find(&gpu->cells, plot->key);
    for (uint32_t *link = cell ? &cell->newest : NULL; link && *link;) {
        ink_build *build = build_at(gpu, *link);
        if (varieties[build->variety].backend == INK_BACKEND_GPU && is_intact(build, plot)) {
            link = &build->next;
        } else {
            drop(gpu, link);
        }
    }
    bool roomy = true;
    for (size_t index = 0; roomy && index < plot->count; index++) {
        const ink_instance *one = &plot->instances[index];
        if (varieties[one->variety].backend != INK_BACKEND_GPU) {
            continue;
        }
        if (!cell && ink_table_reserve(&gpu->cells, gpu->memory, 1)) {
            cell = ink_table_insert(&gpu->cells, plot->key);
        }
        roomy = cell &&
                (is_built(gpu, cell, one) || build_the_rest(gpu, cell, plot, one->variety, most));
    }
    if (cell && !cell->newest) {
        ink_table_remove(&gpu->cells, cell);
    }
    return roomy;
}

/* Clean-ups go first, so that the host never holds more than it has to. */
bool ink_gpu_take_request(ink_gpu *gpu, ink_gpu_request *request, const ink_build **build) {
    *request = (ink_gpu_request){.type = INK_GPU_CLEANUP_ALL};
    *build = NULL;
    if (gpu->cleanup_all) {
        gpu->cleanup_all = false;
        return true;
    }
    uint32_t link = gpu->first_cleanup;
    request->type = link ? INK_GPU_CLEANUP : INK_GPU_BUILD;
    if (link) {
        relink(gpu, &gpu->first_cleanup, &gpu->first_free);
    }
    while (!link && gpu->first_waiting) {
        ink_build *waiting = build_at(gpu, gpu->first_waiting);
        link = waiting->instances ? gpu->first_waiting : 0;
        gpu->first_waiting = waiting->next_waiting;
        waiting->waiting = false;
        waiting->sent = true;
    }
    if (link) {
        *build = build_at(gpu, link);
        request->handle = (uint64_t)(*build)->generation << 32 | link;
    }
    return link != 0;
}

void ink_gpu_resend(ink_gpu *gpu) {
    gpu->cleanup_all = true;
    while (gpu->first_cleanup) {
        relink(gpu, &gpu->first_cleanup, &gpu->first_free);
    }
    for (uint32_t link = 1; link <= gpu->slots.count; link++) {
        if (build_at(gpu, link)->instances) {
            announce(gpu, link);
        }
    }
}

const ink_build *ink_gpu_find(const ink_gpu *gpu, ink_gpu_handle handle) {
    const uint32_t link = (uint32_t)handle;
    const ink_build *build = link > 0 && link <= gpu->slots.count ? build_at(gpu, link) : NULL;
    return build && build->instances && build->generation == handle >> 32 ? build : NULL;
}
