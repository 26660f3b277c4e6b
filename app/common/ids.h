/* The order in which the program lists things, so that equal states give equal output. */
#ifndef APP_COMMON_IDS_H
#define APP_COMMON_IDS_H

#include <inkfield/instance.h>

/* For qsort, on ids or on anything that starts with one: instances, decals and harvests. */
static inline int order_ids(const void *left, const void *right) {
    const ink_instance_id *first = left;
    const ink_instance_id *second = right;
    if (first->high != second->high) {
        return first->high < second->high ? -1 : 1;
    }
    return (first->low > second->low) - (first->low < second->low);
}

#endif
