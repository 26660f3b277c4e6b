/* Grows cells in batches. Jobs cannot allocate, so each cell gets a fixed share of one buffer, and
 * cells from the first that overflows its share are run again with larger ones. */
#include "scatter/scatter.h"

enum { LEAST_SHARE = 64, BUFFERED_INSTANCES = 1 << 16 };

/* Threads wait for each other at the end of a batch, so they get larger ones. */
enum { CELLS_AT_ONCE = 128, CELLS_AT_ONCE_ON_THREADS = 512 };

/* A job grows a run of cells in the same memory, which so stays in its core's cache. A batch is cut
 * into at least this many runs, if it has the cells. */
enum { LEAST_RUNS = 16, LONGEST_RUN = 8 };

/* Of an order, that a job is lent for each instance of its share. */
enum { WORDS = 4 * INK_ROW };

/* All that the calling thread reads of a cell that has not changed. It is kept small, since it
 * crosses from one core's cache to another's. */
typedef struct cell_report {
    size_t needed; /* the share that its crop and its order would fit in */
    uint32_t graph_runs, candidates;
    uint8_t news; /* a bit for each store that has something to write */
    bool barren;
} cell_report;

typedef struct cell_job {
    ink_order order;
    ink_replacement replacements[INK_STORES]; /* set where there is news */
} cell_job;

typedef struct batch {
    ink_scatter *scatter;
    const ink_soil *soil;
    const ink_key *keys;
    size_t count, run; /* of cells: in all, and for each job */
    bool only_recent, has_orders;
    INK_ARRAY(cell_report) reports;
    INK_ARRAY(cell_job) jobs;
    INK_ARRAY(ink_instance) instances;
    INK_ARRAY(ink_crop_entry) entries;
    INK_ARRAY(uint32_t) words;
} batch;

/* What has not been grown again stays as it is. */
static void keep_promoted(const batch *growing, ink_crop *crop) {
    const ink_variety_entry *varieties = growing->soil->cells->styles->catalog->varieties.items;
    for (size_t index = 0; index < crop->old.count; index++) {
        const ink_instance *old = &crop->old.instances[index];
        ink_instance *kept = varieties[old->variety].instant
                                 ? NULL
                                 : ink_crop_add(crop, INK_STORE_INSTANCES, old->id, 0);
        if (kept) {
            *kept = *old;
        }
    }
}

/* Returns a bit for each replacement that it sets. */
static uint8_t find_news(const batch *growing, ink_key key, const ink_crop *crop,
                         ink_replacement *replacements) {
    uint8_t news = 0;
    for (int store = 0; store < (growing->only_recent ? INK_STORE_DECALS + 1 : INK_STORES);
         store++) {
        const size_t first = store > 0 ? crop->ends[store - 1] : 0;
        ink_replacement change = ink_store_compare(growing->scatter->stores[store], key,
                                                   crop->sorted + first, crop->ends[store] - first);
        if (store == INK_STORE_EFFECTS && ink_table_find(&growing->scatter->hushed, key)) {
            change.event_count = 0;
        }
        if (change.differs || change.event_count > 0) {
            replacements[store] = change;
            news |= 1U << store;
        }
    }
    return news;
}

/* Returns how much of the crop's `sorted` has to last until it is stored. */
static size_t grow_one(const batch *growing, size_t index, ink_crop crop) {
    const size_t share = growing->scatter->share;
    const ink_key key = growing->keys[index];
    const ink_plot *plot =
        ink_table_find(&growing->scatter->stores[INK_STORE_INSTANCES]->plots, key);
    crop.old = plot ? *plot : crop.old;
    cell_job *job = &growing->jobs.items[index];
    if (growing->has_orders) {
        ink_order_begin(&job->order, growing->soil->cells->styles->catalog, key,
                        growing->words.items + WORDS * share * index, WORDS * share);
    }
    if (growing->only_recent) {
        ink_grow_recent(growing->soil, key, &crop);
        keep_promoted(growing, &crop);
        ink_crop_sort(&crop, growing->soil, key);
    } else {
        ink_grow_cell(growing->soil, key, &crop, growing->has_orders ? &job->order : NULL);
    }
    const size_t for_words = growing->has_orders ? (job->order.count + WORDS - 1) / WORDS : 0;
    cell_report report = {.needed = crop.count > for_words ? crop.count : for_words,
                          .graph_runs = crop.graph_runs,
                          .candidates = crop.candidates,
                          .barren = crop.barren};
    report.news = find_news(growing, key, &crop, job->replacements);
    growing->reports.items[index] = report;
    return report.news ? crop.ends[INK_STORES - 1] : 0;
}

static void grow_run(void *context, uint32_t number) {
    const batch *growing = context;
    const size_t share = growing->scatter->share;
    const size_t first = number * growing->run;
    const size_t end =
        first + growing->run < growing->count ? first + growing->run : growing->count;
    ink_instance *instances = growing->instances.items + (first + number) * share;
    ink_crop crop = {.found = instances,
                     .sorted = instances + share,
                     .entries = growing->entries.items + 2 * share * number,
                     .capacity = share};
    for (size_t index = first; index < end; index++) {
        ink_table_prefetch(&growing->scatter->stores[INK_STORE_INSTANCES]->plots,
                           growing->keys[index]);
    }
    ink_grow_prefetch(growing->soil, growing->keys + first, end - first);
    for (size_t index = first; index < end; index++) {
        crop.sorted += grow_one(growing, index, crop);
    }
}

static void write_one(void *context, uint32_t index) {
    const batch *growing = context;
    for (uint32_t news = growing->reports.items[index].news; news;) {
        const int store = ink_take_bit(&news);
        ink_store_write(growing->scatter->stores[store],
                        &growing->jobs.items[index].replacements[store]);
    }
}

/* If it fails, only what it has prepared is still news. */
static bool prepare_cell(const batch *growing, size_t index) {
    ink_scatter *scatter = growing->scatter;
    cell_report *report = &growing->reports.items[index];
    cell_job *job = &growing->jobs.items[index];
    uint32_t news = report->news;
    report->news = 0;
    if (growing->has_orders && !ink_lots_put(scatter->lots, &job->order)) {
        return false;
    }
    while (news) {
        const int store = ink_take_bit(&news);
        if (!ink_store_prepare(scatter->stores[store], &job->replacements[store])) {
            return false;
        }
        report->news |= 1U << store;
    }
    void *hushed = ink_table_find(&scatter->hushed, growing->keys[index]);
    if (hushed && !growing->only_recent) {
        ink_table_remove(&scatter->hushed, hushed);
    }
    scatter->cells_grown += !growing->only_recent;
    scatter->graph_runs += report->graph_runs;
    scatter->candidates += report->candidates;
    if (report->barren) {
        ink_canvas_find(growing->soil->canvas, growing->keys[index])->barren = true;
    }
    return true;
}

/* Goes up to the first cell that overflowed, and counts them in `*done`. Later ones have no news.
 */
static bool prepare_cells(const batch *growing, size_t *done) {
    bool roomy = true;
    size_t index = 0;
    for (; roomy && index < growing->count &&
           growing->reports.items[index].needed <= growing->scatter->share;
         index++) {
        roomy = prepare_cell(growing, index);
    }
    *done = index - !roomy;
    for (; index < growing->count; index++) {
        growing->reports.items[index].news = 0;
    }
    return roomy;
}

/* The share rises at once to what the cells needed, and sinks slowly. */
static void finish_cells(const batch *growing) {
    ink_scatter *scatter = growing->scatter;
    size_t share = scatter->share - scatter->share / 256;
    for (size_t index = 0; index < growing->count; index++) {
        const cell_report *report = &growing->reports.items[index];
        for (uint32_t news = report->news; news;) {
            const int store = ink_take_bit(&news);
            ink_store_finish(scatter->stores[store],
                             &growing->jobs.items[index].replacements[store]);
        }
        share = 3 * report->needed / 2 > share ? 3 * report->needed / 2 : share;
    }
    scatter->share = share;
}

/* Grows some of the cells from the first, and counts them in `*done`. */
static bool grow_some(batch *growing, size_t count, const ink_jobs *jobs, size_t *done) {
    ink_scatter *scatter = growing->scatter;
    scatter->share = scatter->share > LEAST_SHARE ? scatter->share : LEAST_SHARE;
    const size_t fitting = BUFFERED_INSTANCES / scatter->share + 1;
    const size_t most = jobs->parallel_for ? CELLS_AT_ONCE_ON_THREADS : CELLS_AT_ONCE;
    count = count < most ? count : most;
    count = count < fitting ? count : fitting;
    growing->count = count;
    growing->run = count > LEAST_RUNS ? count / LEAST_RUNS : 1;
    growing->run = growing->run < LONGEST_RUN ? growing->run : LONGEST_RUN;
    const size_t runs = (count + growing->run - 1) / growing->run;
    *done = 0;
    if (!INK_RESERVE(scatter->memory, &growing->reports, count) ||
        !INK_RESERVE(scatter->memory, &growing->jobs, count) ||
        !INK_RESERVE(scatter->memory, &growing->instances, (count + runs) * scatter->share) ||
        !INK_RESERVE(scatter->memory, &growing->entries, 2 * runs * scatter->share) ||
        (growing->has_orders &&
         !INK_RESERVE(scatter->memory, &growing->words, WORDS * count * scatter->share))) {
        return false;
    }
    ink_jobs_run(jobs, grow_run, growing, (uint32_t)runs);
    const bool roomy = prepare_cells(growing, done);
    bool has_news = false;
    for (size_t index = 0; index < count; index++) {
        has_news |= growing->reports.items[index].news != 0;
    }
    ink_jobs_run(jobs, write_one, growing, has_news ? (uint32_t)count : 0);
    finish_cells(growing);
    return roomy;
}

static void free_batch(batch *growing) {
    INK_FREE(growing->scatter->memory, &growing->reports);
    INK_FREE(growing->scatter->memory, &growing->jobs);
    INK_FREE(growing->scatter->memory, &growing->instances);
    INK_FREE(growing->scatter->memory, &growing->entries);
    INK_FREE(growing->scatter->memory, &growing->words);
}

bool ink_scatter_update(ink_scatter *scatter, const ink_soil *soil, ink_changes *changes,
                        const ink_jobs *jobs, uint32_t *budget) {
    const ink_key_queue *queue = &changes->queues[INK_FOR_SCATTER];
    batch growing = {
        .scatter = scatter, .soil = soil, .has_orders = ink_lots_matter(scatter->lots)};
    bool roomy = true;
    while (roomy && *budget > 0 && ink_changes_count(changes, INK_FOR_SCATTER) > 0) {
        const size_t waiting = ink_changes_count(changes, INK_FOR_SCATTER);
        size_t done = 0;
        growing.keys = queue->keys.items + queue->head;
        roomy = grow_some(&growing, waiting < *budget ? waiting : *budget, jobs, &done);
        ink_changes_drop(changes, INK_FOR_SCATTER, done);
        *budget -= (uint32_t)done;
    }
    free_batch(&growing);
    return roomy;
}

void ink_scatter_spawn(ink_scatter *scatter, const ink_soil *soil) {
    const size_t count = soil->recent->touched.count;
    batch growing = {.scatter = scatter, .soil = soil, .only_recent = true};
    bool roomy = true;
    for (size_t first = 0, done = 0; roomy && first < count; first += done) {
        growing.keys = soil->recent->touched.items + first;
        roomy = grow_some(&growing, count - first, &(ink_jobs){0}, &done);
    }
    free_batch(&growing);
}

void ink_scatter_hush(ink_scatter *scatter, const ink_changes *changes, size_t first) {
    const size_t count = ink_changes_count(changes, INK_FOR_SCATTER);
    if (first < count && ink_table_reserve(&scatter->hushed, scatter->memory, count - first)) {
        for (; first < count; first++) {
            (void)ink_table_insert(&scatter->hushed,
                                   ink_changes_peek(changes, INK_FOR_SCATTER, first));
        }
    }
}
