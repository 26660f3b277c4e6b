/* Runs the transport's tests. */
#include "transport/suites.h"

int main(void) {
    return run_key_tests() + run_link_tests() + run_socket_tests() != 0;
}
