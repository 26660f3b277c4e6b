# The bots need only the core, so their sources are compiled in.
file(GLOB sources CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/app/bots/*.c)
ink_test(bots SOURCES ${sources})
target_include_directories(test_bots PRIVATE ${PROJECT_SOURCE_DIR}/app)
