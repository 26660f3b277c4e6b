/* Finds the known name that is nearest to a mistyped one. */
#include <inkfield/config.h>

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 63, LETTERS_PER_MISTAKE = 3 };

static int fold(char letter) {
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

static uint32_t least(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

/* Edits from one to the other, where swapping two neighbours is one edit and case is none. */
static uint32_t edit_distance(const char *typed, size_t rows, const char *known, size_t columns) {
    uint8_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                edits[row][column] = row + column;
                continue;
            }
            uint32_t change = fold(typed[row - 1]) != fold(known[column - 1]);
            uint32_t best = least(edits[row - 1][column], edits[row][column - 1]) + 1;
            best = least(best, edits[row - 1][column - 1] + change);
            if (row > 1 && column > 1 && fold(typed[row - 1]) == fold(known[column - 2]) &&
                fold(typed[row - 2]) == fold(known[column - 1])) {
                best = least(best, edits[row - 2][column - 2] + 1);
            }
            edits[row][column] = best;
        }
    }
    return edits[rows][columns];
}

void ink_spelling_offer(ink_spelling *spelling, const char *known) {
    size_t typed_length = strlen(spelling->typed);
    size_t known_length = strlen(known);
    if (typed_length > LONGEST_NAME || known_length > LONGEST_NAME) {
        return;
    }
    uint32_t distance = edit_distance(spelling->typed, typed_length, known, known_length);
    int alike = distance <= (typed_length + 1) / LETTERS_PER_MISTAKE;
    int shortened = typed_length >= LETTERS_PER_MISTAKE && strstr(known, spelling->typed) != NULL;
    if ((alike || shortened) && (spelling->nearest == NULL || distance < spelling->distance)) {
        spelling->nearest = known;
        spelling->distance = distance;
    }
}
