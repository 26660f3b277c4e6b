/* Runs independent jobs on the host's threads, if it lends any. Jobs must not allocate. */
#ifndef INK_BASE_JOBS_H
#define INK_BASE_JOBS_H

#include <stdbool.h>

#include "inkfield/world.h"

typedef struct ink_jobs {
    ink_parallel_for_function parallel_for;
    void *user;
} ink_jobs;

static inline bool ink_jobs_would_share(const ink_jobs *jobs, uint32_t count) {
    enum { LEAST_WORTH_SHARING = 8 };
    return jobs->parallel_for && count >= LEAST_WORTH_SHARING;
}

static inline void ink_jobs_run(const ink_jobs *jobs, ink_job_function job, void *context,
                                uint32_t count) {
    if (ink_jobs_would_share(jobs, count)) {
        jobs->parallel_for(jobs->user, job, context, count);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        job(context, index);
    }
}

#endif
