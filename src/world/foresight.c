/* Shares hits among jobs. A job must not allocate, so each has a fitter of fixed size, and a hit
 * that overflows it is fitted later by the caller's thread. */
#include "world/foresight.h"

enum { MOST_JOBS = 16, FIRST_FACES = 256, MOST_FACES = 4096 };

typedef struct foreseeing {
    const ink_world *world;
    const ink_hit *hits;
    uint32_t first, count;
    ink_foresight *results;
    uint8_t *rooms; /* a fitter's for each job */
    size_t faces;
} foreseeing;

static void foresee_some(void *context, uint32_t job) {
    const foreseeing *work = context;
    for (uint32_t index = job; index < work->count; index += MOST_JOBS) {
        ink_foresight *result = &work->results[index];
        ink_memory none = ink_memory_none();
        ink_fitter fitter = ink_fitter_within(
            &none, work->rooms + job * ink_fitter_bytes(work->faces), work->faces);
        (void)ink_hit_check(work->world, work->hits, work->first + index, &result->shot, NULL);
        ink_hit_foresee(work->world, &fitter, result);
    }
}

const ink_foresight *ink_foresee(ink_world *world, const ink_hit *hits, uint32_t first,
                                 uint32_t count) {
    const size_t result_bytes = INK_FORESEEN_AT_ONCE * sizeof(ink_foresight);
    const size_t faces = (size_t)FIRST_FACES << world->foresight_doublings;
    if (!ink_jobs_would_share(&world->jobs, count) ||
        !INK_RESERVE(&world->memory, &world->foresight,
                     result_bytes + MOST_JOBS * ink_fitter_bytes(faces))) {
        return NULL;
    }
    foreseeing work = {world,
                       hits,
                       first,
                       count,
                       (void *)world->foresight.items,
                       world->foresight.items + result_bytes,
                       faces};
    ink_jobs_run(&world->jobs, foresee_some, &work, count < MOST_JOBS ? count : MOST_JOBS);
    uint32_t overflows = 0;
    for (uint32_t index = 0; index < count; index++) {
        overflows += work.results[index].overflowed;
    }
    world->foresight_doublings += overflows > 1 && faces < MOST_FACES;
    return work.results;
}
