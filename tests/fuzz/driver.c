/* Gives a fuzz target seeded inputs, where there is no libFuzzer. */
#include "core/match.h"

enum { INPUTS = 100, LONGEST = 120 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(void) {
    dice random = {1};
    for (int turn = 0; turn < INPUTS; turn++) {
        uint8_t input[LONGEST];
        const size_t size = (size_t)roll(&random, 0, LONGEST);
        for (size_t index = 0; index < size; index++) {
            input[index] = (uint8_t)roll(&random, 0, 256);
        }
        (void)LLVMFuzzerTestOneInput(input, size);
    }
    return 0;
}
