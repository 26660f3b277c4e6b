/* The samplers for a surface with its own canvas, against queries. */
#include "gl/movable.h"

static void each_side_of_a_movable_shows_its_own_paint_under_any_transform(void **state) {
    movable_expect_agreement(*state, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_a_movable_shows_its_own_paint_under_any_transform)};
    return cmocka_run_group_tests_name("es", tests, camera_open_es, camera_close) +
           cmocka_run_group_tests_name("desktop", tests, camera_open_desktop, camera_close);
}
