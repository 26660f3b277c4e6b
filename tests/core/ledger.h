/* An allocator that counts, and runs out when it is told to. */
#ifndef TESTS_CORE_LEDGER_H
#define TESTS_CORE_LEDGER_H

#include "fixture.h"

typedef struct ledger {
    size_t bytes;
    long calls;
    long allowance; /* allocations until it starts refusing; negative for never */
} ledger;

ink_world_desc desc_with(ledger *book);

#endif
