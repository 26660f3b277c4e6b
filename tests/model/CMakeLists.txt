file(GLOB sources CONFIGURE_DEPENDS *.c)
ink_test(model SOURCES ${sources} LIBRARIES inkfield_model PkgConfig::model_packages)
