file(GLOB sources CONFIGURE_DEPENDS *.c)
ink_test(config SOURCES ${sources} ../model/scratch.c LIBRARIES inkfield_config)
