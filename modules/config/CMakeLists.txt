# inkfield_config: worlds and layers from YAML.
pkg_check_modules(config_packages REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_config STATIC ${sources})
target_include_directories(inkfield_config PUBLIC include)
target_link_libraries(inkfield_config PUBLIC inkfield::static PRIVATE PkgConfig::config_packages)
