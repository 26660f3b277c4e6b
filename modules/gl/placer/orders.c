/* Keeps orders in one buffer, in blocks of four sizes to each doubling. */
#include "placer/orders.h"

#include <stdlib.h>
#include <string.h>

enum { REQUESTS_PER_POLL = 256, SLOTS_PER_PAGE = 16 };

static size_t bytes_of(uint32_t size_class) {
    return (size_t)INK_GL_ROW_BYTES * (4 + size_class % 4) << size_class / 4;
}

void ink_gl_orders_free(ink_gl_orders *orders) {
    ink_gl_buffer_free(&orders->rows);
    ink_gl_buffer_free(&orders->slots);
    free(orders->starts.items);
    free(orders->held.items);
    free(orders->changed_pages.items);
    free(orders->fresh.items);
    for (int size_class = 0; size_class < INK_GL_SIZE_CLASSES; size_class++) {
        free(orders->spare[size_class].items);
    }
    *orders = (ink_gl_orders){.uploaded_cells = orders->uploaded_cells,
                              .uploaded_bytes = orders->uploaded_bytes};
}

static void send(ink_gl_orders *orders, const ink_gl_buffer *buffer, size_t offset,
                 const void *bytes, size_t size) {
    ink_gl_buffer_write(buffer, offset, bytes, size);
    orders->uploaded_bytes += size;
}

static void send_fresh(ink_gl_orders *orders) {
    send(orders, &orders->rows, orders->used_bytes - orders->fresh.count, orders->fresh.items,
         orders->fresh.count);
    orders->fresh.count = 0;
}

static void send_slots(ink_gl_orders *orders) {
    const size_t page_bytes = SLOTS_PER_PAGE * sizeof(uint32_t);
    for (size_t first = 0, end = 0; first < orders->changed_pages.count; first = end + 1) {
        for (end = first; end < orders->changed_pages.count && orders->changed_pages.items[end];) {
            orders->changed_pages.items[end++] = false;
        }
        send(orders, &orders->slots, first * page_bytes,
             orders->starts.items + first * SLOTS_PER_PAGE, (end - first) * page_bytes);
    }
}

static ink_status reserve_slot(ink_gl_orders *orders, uint32_t slot, ink_error *error) {
    const size_t pages = slot / SLOTS_PER_PAGE + 1;
    const size_t count = pages * SLOTS_PER_PAGE;
    if (slot < orders->starts.count) {
        return INK_OK;
    }
    if (!INK_GL_RESERVE(&orders->starts, count) || !INK_GL_RESERVE(&orders->held, count) ||
        !INK_GL_RESERVE(&orders->changed_pages, pages)) {
        return INK_GL_FAIL_MEMORY(error);
    }
    const ink_status status =
        ink_gl_buffer_reserve(&orders->slots, count * sizeof(uint32_t),
                              orders->starts.count * sizeof(uint32_t), "the cells", error);
    while (status == INK_OK && orders->changed_pages.count < pages) {
        orders->changed_pages.items[orders->changed_pages.count++] = true;
        orders->starts.count += SLOTS_PER_PAGE;
    }
    return status;
}

/* With no memory to note its block, that is lost until all are cleaned up. */
static void vacate(ink_gl_orders *orders, uint32_t slot) {
    if (slot >= orders->starts.count || orders->starts.items[slot] == 0) {
        return;
    }
    const uint32_t size_class = orders->held.items[slot].size_class;
    if (INK_GL_RESERVE(&orders->spare[size_class], orders->spare[size_class].count + 1)) {
        orders->spare[size_class].items[orders->spare[size_class].count++] =
            orders->starts.items[slot] - 1;
    }
    orders->starts.items[slot] = 0;
    orders->changed_pages.items[slot / SLOTS_PER_PAGE] = true;
    orders->batches -= orders->held.items[slot].batches;
    orders->cells--;
}

static ink_status append(ink_gl_orders *orders, const void *words, size_t size, size_t block,
                         ink_error *error) {
    if (!INK_GL_RESERVE(&orders->fresh, orders->fresh.count + block)) {
        return INK_GL_FAIL_MEMORY(error);
    }
    const ink_status status =
        ink_gl_buffer_reserve(&orders->rows, orders->used_bytes + block,
                              orders->used_bytes - orders->fresh.count, "the cells' orders", error);
    if (status == INK_OK) {
        memcpy(orders->fresh.items + orders->fresh.count, words, size);
        orders->fresh.count += block;
        orders->used_bytes += block;
    }
    return status;
}

static ink_status build(ink_gl_orders *orders, const ink_placement_request *request,
                        ink_error *error) {
    const size_t size = request->word_count * sizeof *request->words;
    uint32_t size_class = 0;
    while (bytes_of(size_class) < size) {
        size_class++;
    }
    uint32_t start = (uint32_t)(orders->used_bytes / INK_GL_ROW_BYTES);
    ink_status status = reserve_slot(orders, request->slot, error);
    if (status == INK_OK && orders->spare[size_class].count > 0) {
        start = orders->spare[size_class].items[--orders->spare[size_class].count];
        send(orders, &orders->rows, (size_t)start * INK_GL_ROW_BYTES, request->words, size);
    } else if (status == INK_OK) {
        status = append(orders, request->words, size, bytes_of(size_class), error);
    }
    if (status == INK_OK) {
        orders->starts.items[request->slot] = start + 1;
        orders->held.items[request->slot] = (ink_gl_slot){size_class, request->batches};
        orders->changed_pages.items[request->slot / SLOTS_PER_PAGE] = true;
        orders->batches += request->batches;
        orders->cells++;
        orders->uploaded_cells++;
    }
    return status;
}

/* One poll names a slot once, so no block is taken again while it is among the fresh. */
ink_status ink_gl_orders_update(ink_gl_orders *orders, ink_world *world, ink_error *error) {
    ink_status status = INK_OK;
    ink_placement_request requests[REQUESTS_PER_POLL];
    for (uint32_t count = 0;
         (count = ink_placement_poll(world, requests, REQUESTS_PER_POLL, sizeof *requests));) {
        for (const ink_placement_request *request = requests; request < requests + count;
             request++) {
            if (request->type == INK_GPU_CLEANUP_ALL) {
                ink_gl_orders_free(orders);
                continue;
            }
            vacate(orders, request->slot);
            const ink_status built =
                request->type == INK_GPU_BUILD ? build(orders, request, error) : INK_OK;
            status = built != INK_OK ? built : status;
        }
        send_fresh(orders);
    }
    send_slots(orders);
    return status;
}
