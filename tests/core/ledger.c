/* The counting allocator. */
#include "ledger.h"

static void *allocate(void *user, size_t size) {
    ledger *book = user;
    book->calls++;
    if (book->allowance == 0) {
        return NULL;
    }
    book->allowance--;
    book->bytes += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((ledger *)user)->bytes -= size;
    free(block);
}

ink_world_desc desc_with(ledger *book) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.allocate = allocate;
    desc.release = release;
    desc.allocator_user = book;
    return desc;
}
