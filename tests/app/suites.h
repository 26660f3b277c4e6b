/* The groups of tests in test_app. */
#ifndef TESTS_APP_SUITES_H
#define TESTS_APP_SUITES_H

int run_builtin_tests(void);
int run_player_tests(void);
int run_screenshot_tests(void);
int run_game_tests(void);
int run_garden_tests(void);
int run_scenery_tests(void);
int run_ground_tests(void);
int run_wilds_tests(void);
int run_meadow_tests(void);
int run_placed_tests(void);
int run_recipe_tests(void);
int run_moving_tests(void);
int run_level_tests(void);
int run_play_tests(void);

#endif
