/* A temporary working folder for tests that read files, and checks on messages. */
#ifndef TESTS_MODEL_SCRATCH_H
#define TESTS_MODEL_SCRATCH_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A group's set-up and tear-down. */
int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_folder(const char *path);
void scratch_write(const char *path, const char *text);
void scratch_write_bytes(const char *path, const void *bytes, size_t size);

/* Ends in a zero byte. Free it. `size` may be NULL. */
char *scratch_read(const char *path, size_t *size);

/* Skips the test where the third-party models are absent. */
void require_assets(void);

void assert_contains(const char *text, const char *part);
void assert_near(double actual, double expected, double tolerance);

#endif
