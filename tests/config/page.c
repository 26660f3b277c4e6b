/* Compares or rewrites a generated block of a manual page. */
#include "config/page.h"

#include "model/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void assert_page_block(const char *page, const char *name, const char *text) {
    char marker[BUFSIZ];
    snprintf(marker, sizeof marker, "<!-- table: %s -->\n", name);
    char *contents = scratch_read(page, NULL);
    assert_contains(contents, marker);
    const char *start = strstr(contents, marker) + strlen(marker);
    assert_contains(start, "<!-- end -->");
    const char *end = strstr(start, "<!-- end -->");
    int same = (size_t)(end - start) == strlen(text) && strncmp(start, text, strlen(text)) == 0;
    if (!same && getenv("INK_WRITE_DOCS") != NULL) {
        FILE *file = fopen(page, "wb");
        assert_non_null(file);
        fprintf(file, "%.*s%s%s", (int)(start - contents), contents, text, end);
        same = fclose(file) == 0;
    }
    free(contents);
    if (!same) {
        fail_msg("table \"%s\" of %s is stale: run this test with INK_WRITE_DOCS=1", name, page);
    }
}
