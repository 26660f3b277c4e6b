/* The transport's groups of tests. */
#ifndef TESTS_TRANSPORT_SUITES_H
#define TESTS_TRANSPORT_SUITES_H

#include "model/scratch.h"

int run_key_tests(void);
int run_link_tests(void);
int run_socket_tests(void);

#endif
