/* Runs the bots' tests. */
#include "suites.h"

int main(void) {
    const int failures = run_level_tests();
    return failures + run_match_tests() > 0;
}
