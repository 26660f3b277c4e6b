/* The gpu backend: the builds that each cell has asked its host for. */
#ifndef INK_INSTANCE_BACKEND_GPU_H
#define INK_INSTANCE_BACKEND_GPU_H

#include "instance/backend/clusters.h"

/* Links are a slot plus one, or zero. */
typedef struct ink_build {
    ink_key cell;
    ink_instance *instances; /* in order of id; NULL once it is gone */
    uint32_t count;
    int32_t variety;
    uint32_t generation;
    uint32_t next; /* older in its cell, or among the clean-ups, or among the free */
    uint32_t next_waiting;
    bool waiting; /* the slot is in that list, which passes over it if it is free by then */
    bool sent;
} ink_build;

typedef struct ink_gpu {
    ink_memory *memory;
    ink_table cells;
    INK_ARRAY(ink_build) slots;
    uint32_t first_free, first_cleanup, first_waiting;
    bool cleanup_all;
} ink_gpu;

void ink_gpu_init(ink_gpu *gpu, ink_memory *memory);
void ink_gpu_free(ink_gpu *gpu);

/* Makes a cell's builds hold those of its plot's instances whose varieties are gpu, in at most
 * `most` builds to a variety. If memory runs out, it can be called again. */
bool ink_gpu_follow(ink_gpu *gpu, const ink_plot *plot, const ink_variety_state *varieties,
                    uint32_t most);

/* Sets the type and the handle, and gives the build unless all are meant. False if none waits. */
bool ink_gpu_take_request(ink_gpu *gpu, ink_gpu_request *request, const ink_build **build);
void ink_gpu_resend(ink_gpu *gpu);

/* NULL if it is gone. */
const ink_build *ink_gpu_find(const ink_gpu *gpu, ink_gpu_handle handle);

#endif
