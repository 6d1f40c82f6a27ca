# A plain GCC for @TARGET@. With an SDK, use its toolchain file instead.

set(CMAKE_C_COMPILER @COMPILER@gcc)
set(CMAKE_CXX_COMPILER @COMPILER@g++)

if(NOT "@COMPILER@" STREQUAL "")
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(_flags "@ARCH@ @FREESTANDING@ ${EXTRA_FLAGS}")
  set(CMAKE_ASM_FLAGS_INIT "${_flags}")
  set(CMAKE_C_FLAGS_INIT "${_flags}")
  set(CMAKE_CXX_FLAGS_INIT "${_flags} -fno-exceptions -fno-rtti")
  set(CMAKE_EXE_LINKER_FLAGS_INIT "@BARE_LINK@")
  set(CMAKE_C_STANDARD_LIBRARIES "@RUNTIME@")
  set(CMAKE_CXX_STANDARD_LIBRARIES "@RUNTIME@")
endif()
