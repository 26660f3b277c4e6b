file(GLOB sources CONFIGURE_DEPENDS *.c)
ink_test(console SOURCES ${sources} ../model/scratch.c ../config/page.c LIBRARIES inkfield_app)
target_compile_definitions(test_console PRIVATE INK_PROGRAM_PATH="$<TARGET_FILE:inkfield>")
add_dependencies(test_console inkfield)
