# inkfield_model: models, heightmaps and images from files.
pkg_check_modules(model_packages REQUIRED IMPORTED_TARGET GLOBAL assimp stb jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_model STATIC ${sources})
target_include_directories(inkfield_model PUBLIC include)
target_link_libraries(inkfield_model PUBLIC inkfield::static PRIVATE PkgConfig::model_packages)
