/* Each runs one file's tests, and returns how many failed. */
#ifndef TESTS_BOTS_SUITES_H
#define TESTS_BOTS_SUITES_H

int run_level_tests(void);
int run_match_tests(void);

#endif
