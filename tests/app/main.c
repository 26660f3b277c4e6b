/* Runs the tests of the program that need no window. */
#include "app/suites.h"

int main(void) {
    int failed = run_builtin_tests();
    failed += run_player_tests();
    failed += run_screenshot_tests();
    failed += run_game_tests();
    failed += run_garden_tests();
    failed += run_scenery_tests();
    failed += run_ground_tests();
    failed += run_wilds_tests();
    failed += run_meadow_tests();
    failed += run_placed_tests();
    failed += run_recipe_tests();
    failed += run_moving_tests();
    failed += run_level_tests();
    failed += run_play_tests();
    return failed != 0;
}
