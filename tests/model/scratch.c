/* Makes, fills and removes a temporary working folder. */
#include "model/scratch.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];

int scratch_enter(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "%s/inkfield-test-XXXXXX", P_tmpdir);
    return mkdtemp(folder) != NULL ? chdir(folder) : -1;
}

static int remove_tree(const char *path) {
    if (unlink(path) == 0) {
        return 0;
    }
    DIR *listing = opendir(path);
    if (listing == NULL) {
        return -1;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            char inner[PATH_MAX];
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
            remove_tree(inner);
        }
    }
    closedir(listing);
    return rmdir(path);
}

int scratch_leave(void **state) {
    (void)state;
    return chdir(P_tmpdir) == 0 ? remove_tree(folder) : -1;
}

void scratch_folder(const char *path) {
    assert_true(mkdir(path, S_IRWXU) == 0 || access(path, W_OK) == 0);
}

void scratch_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void scratch_write(const char *path, const char *text) {
    scratch_write_bytes(path, text, strlen(text));
}

char *scratch_read(const char *path, size_t *size) {
    struct stat facts = {0};
    assert_int_equal(stat(path, &facts), 0);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = calloc(facts.st_size + 1, 1);
    assert_int_equal(fread(text, 1, facts.st_size, file), facts.st_size);
    fclose(file);
    if (size != NULL) {
        *size = facts.st_size;
    }
    return text;
}

void require_assets(void) {
    if (access(INK_ASSETS, R_OK) != 0) {
        skip();
    }
}

void assert_contains(const char *text, const char *part) {
    if (text == NULL || strstr(text, part) == NULL) {
        fail_msg("expected \"%s\" in: %.600s", part, text != NULL ? text : "(nothing)");
    }
}

void assert_near(double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_msg("%.12g is not within %g of %.12g", actual, tolerance, expected);
    }
}
