# The add-on's native library. It carries the core, the config module and libyaml within it.
# INK_GODOT names a folder with gdextension_interface.h: see ../kit.sh.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_godot MODULE ${sources})
target_include_directories(inkfield_godot SYSTEM PRIVATE ${INK_GODOT})
target_link_libraries(inkfield_godot PRIVATE inkfield::static inkfield_carried_config)
target_link_options(inkfield_godot PRIVATE -s -Wl,--gc-sections
  $<IF:$<BOOL:${WIN32}>,-static,LINKER:--exclude-libs=ALL>)
set_target_properties(inkfield_godot PROPERTIES C_VISIBILITY_PRESET hidden EXCLUDE_FROM_ALL ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
