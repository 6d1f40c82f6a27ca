# hulltrace @VERSION@ for @TARGET@: the target hulltrace::hulltrace. On the GBA, hulltrace::iwram-hull,
# hulltrace::iwram-sector and hulltrace::iwram-tile are the same library with its busiest code in .iwram sections.

get_filename_component(hulltrace_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# Makes the target hulltrace::NAME, if the kit has this file.
function(hulltrace_import name file)
  set(library "${hulltrace_ROOT_DIR}/lib/${file}")
  if(TARGET hulltrace::${name} OR NOT EXISTS "${library}")
    return()
  endif()
  separate_arguments(system_libraries UNIX_COMMAND "@SYSTEM_LIBRARIES@")
  add_library(hulltrace::${name} STATIC IMPORTED)
  # The folder link/ is where a linker script's INCLUDE finds the placement files.
  set_target_properties(
    hulltrace::${name}
    PROPERTIES IMPORTED_LOCATION "${library}"
               INTERFACE_INCLUDE_DIRECTORIES "${hulltrace_ROOT_DIR}/include"
               INTERFACE_LINK_LIBRARIES "${system_libraries}"
               INTERFACE_LINK_OPTIONS "-L${hulltrace_ROOT_DIR}/link;LINKER:--gc-sections")
endfunction()

hulltrace_import(hulltrace libhulltrace.a)
hulltrace_import(iwram-hull libhulltrace-iwram-hull.a)
hulltrace_import(iwram-sector libhulltrace-iwram-sector.a)
hulltrace_import(iwram-tile libhulltrace-iwram-tile.a)
