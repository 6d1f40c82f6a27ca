# Builds each example as C and as C++:
#
#     cmake -B build --toolchain toolchain.cmake && cmake --build build

cmake_minimum_required(VERSION 3.21)
project(hulltrace-example LANGUAGES C CXX ASM)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)

# The kit is the folder above. From anywhere else, pass -DCMAKE_PREFIX_PATH=KIT.
find_package(hulltrace REQUIRED CONFIG HINTS "${CMAKE_CURRENT_LIST_DIR}/..")

foreach(kind hull sector tile)
  configure_file(${kind}.c ${kind}.cpp COPYONLY)
  foreach(language c cpp)
    set(_program ${kind}-${language})
    add_executable(${_program} ${kind}.${language} level.S)
    target_compile_definitions(${_program} PRIVATE LEVEL="${CMAKE_CURRENT_LIST_DIR}/${kind}.baked")
    target_compile_options(${_program} PRIVATE -O2 -Wall -Wextra -Werror)
    target_link_libraries(${_program} PRIVATE hulltrace::hulltrace)
    # An SDK brings its own start-up code, memcpy and linker script.
    if(CMAKE_CROSSCOMPILING)
      target_sources(${_program} PRIVATE start.S memory.c)
      target_link_options(${_program} PRIVATE -T "${CMAKE_CURRENT_LIST_DIR}/${kind}.ld" LINKER:--fatal-warnings)
    endif()
  endforeach()
endforeach()
