ink_fixture(page SOURCES page.c LIBRARIES scratch_fixture)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/page.c)
ink_test(config SOURCES ${sources} LIBRARIES page_fixture scratch_fixture inkfield_config)
