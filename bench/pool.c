/* A parallel-for over pthreadpool. */
#include "pool.h"

#include "require.h"

#include <pthreadpool.h>

typedef struct parallel_job {
    ink_job_function function;
    void *context;
} parallel_job;

static void run_job(void *context, size_t index) {
    const parallel_job *job = context;
    job->function(job->context, (uint32_t)index);
}

static void parallel_for(void *user, ink_job_function job, void *context, uint32_t count) {
    pthreadpool_parallelize_1d(user, run_job, &(parallel_job){job, context}, count, 0);
}

ink_world_desc pool_open(uint32_t threads) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.parallel_for = parallel_for;
    desc.parallel_user = pthreadpool_create(threads);
    require(desc.parallel_user != NULL, "cannot start threads");
    return desc;
}

void pool_close(const ink_world_desc *desc) {
    pthreadpool_destroy(desc->parallel_user);
}
