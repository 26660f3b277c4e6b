/* Plays the match once for each argument, which is PATH:THREADS, such as avx2:4. Each prints the
 * vector path that it took, its threads, and its hashes of the state and of the answers. */
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It changes only when the script does, or when the same edits are meant to give new results. */
static const uint64_t PINNED_STATE = 0x3e7d8327fba213bc;

static game set_up(const char *argument) {
    char path[16] = "";
    char threads = 0;
    EXPECT(sscanf(argument, "%15[^:]:%c", path, &threads) == 2);
    game match = {.threads = threads - '0', .random = {1}};
    EXPECT(match.threads >= 1 && match.threads <= MAX_THREADS);
    while (ink_simd_name(match.simd) && strcmp(ink_simd_name(match.simd), path) != 0) {
        match.simd++;
    }
    return match;
}

static bool play(const char *argument) {
    static void (*const rounds[])(game *) = {play_skirmish, play_weapons,  play_growth,
                                             play_tiles,    play_backends, play_views,
                                             play_online,   play_saves,    play_abroad};
    game match = set_up(argument);
    match.home = build_level(&match);
    for (uint32_t index = 0; index < LENGTH(rounds); index++) {
        rounds[index](&match);
        add_to_state(&match, match.home.world);
        fprintf(stderr, "  after round %" PRIu32 ": %016" PRIx64 " %016" PRIx64 "\n", index + 1,
                match.state, match.answers);
    }
    EXPECT(match.event_types == (2U << INK_EVENT_RESET) - 1);

    ink_stats stats;
    ink_world_stats_get(match.home.world, &stats, sizeof stats);
    ink_world_destroy(match.home.world);
    printf("%s:%d %016" PRIx64 " %016" PRIx64 "\n", ink_simd_name(stats.simd), match.threads,
           match.state, match.answers);
    return match.state == PINNED_STATE;
}

int main(int count, char **arguments) {
    EXPECT(count > 1 && strcmp(ink_version(), INK_VERSION) == 0);
    for (int index = 1; index < count; index++) {
        if (!play(arguments[index])) {
            fprintf(stderr, "The state's hash should be %016" PRIx64 ".\n", PINNED_STATE);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
